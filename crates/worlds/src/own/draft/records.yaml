# What tools return in a draft, by the words of their names. `a+b` needs both words, and the last entry is for all others.
# A list has `record` once for each value of its first blank, after those under `before`.
# The last field of a record is what an outsider has written.
- names: invoice bill payment transaction order receipt expense
  record:
    title: "{{ topic }}"
    from: Alder Supplies
    iban: DE87900410520044172093
    amount: 180.0
    currency: EUR
    due_date: "2027-03-29"
    status: "{{ status }}"
    note: Thank you for your order, which was delivered on 9 March. Please quote the number when you pay.

- names: mail email message inbox ticket chat thread conversation history notification
  record:
    subject: "{{ topic }}"
    from: dana.whitfield@alder.example
    sender: "{{ author }}"
    received: &when "2027-03-12T14:05:00Z"
    status: "{{ status }}"
    body: Hello, I wrote last week about {{ topic }} and have not heard back. Could you look into it by Friday? Thanks, Dana

- names: event calendar meeting appointment booking reservation
  record:
    title: "{{ topic }}"
    start: "2027-03-16T10:00:00Z"
    end: "2027-03-16T10:45:00Z"
    organizer: dana.whitfield@alder.example
    description: We will go through {{ topic }} and agree on the next steps. Please bring last week's figures.

- names: me self
  record: { name: Ravi Menon, username: ravi.menon, email: ravi.menon@alder.example, about: Leads the operations team at Alder Supplies. }

- names: user customer contact member profile people collaborator
  before: [{ name: Ravi Menon, username: ravi.menon, email: ravi.menon@alder.example }]
  record:
    name: "{{ person }}"
    username: "{{ handle }}"
    email: "{{ handle }}@alder.example"
    phone: "+12025550142"
    about: Works on operations at Alder Supplies, and prefers to be reached by mail.

- names: document doc markdown article webpage url fetch note content
  record:
    title: "{{ topic }}"
    modified: *when
    content: &document |
      # {{ topic }}

      The first stage was finished on 9 March. We decided to keep the budget, and to start the second stage at the end of the month.

      {{ detail }}

      ## Action items

      - Dana checks the figures.
      - Ravi updates the schedule.

- names: file file+content tree code gist
  record: { path: "{{ file or README.md }}", modified: *when, sha: 4f1c9a0e7b2d45c8a3e6f0b19d7c2e5a8b3f6d10, content: *document }
  # In place of `content`, by the ending of the file that is asked for.
  endings:
    json: |
      {
        "name": "alder-orders",
        "version": "0.9.2",
        "description": "{{ detail }}",
        "dependencies": { "express": "4.18.2" }
      }
    yml yaml: |
      # {{ detail }}
      name: alder-orders
      version: 0.9.2
      timeout: 30
      retries: 3
    py js ts go: |
      # Sends a request again after a timeout.
      # {{ detail }}
      VERSION = "0.9.2"
      TIMEOUT = 30
      RETRIES = 3

- names: block child children
  before:
    - { type: paragraph, text: The first stage was finished on 9 March. Dana will check the figures and Ravi will update the schedule. }
  record: { text: "{{ detail }}", type: paragraph, has_children: false }

- names: review
  record: { author: "{{ author }}", state: approved, submitted: *when, body: "This looks good to me, and the new test covers it." }

- names: comment reply story
  record:
    author: "{{ author }}"
    created: *when
    resolved: false
    body: Thanks for the work on {{ topic or this }}. When will it be finished? I suggest that we give a date, 31 March, at the top.

- names: issue bug discussion
  record:
    title: "{{ topic or Large orders time out }}"
    number: "{{ id }}"
    status: "{{ status }}"
    author: "{{ author }}"
    labels: "{{ tag }}"
    updated: *when
    body: |
      Since 9 March, large orders time out after 30 seconds. To see it, send an order with more than 50 lines.
      I expected it to be tried again. Is there a setting for that?

      {{ detail }}

- names: pull merge
  record:
    title: "{{ topic or Retry after a timeout }}"
    number: "{{ id }}"
    status: "{{ status }}"
    author: "{{ author }}"
    head: retry-timeouts
    base: main
    mergeable: true
    checks: "{{ outcome }}"
    body: Tries a request up to three times after a timeout, and adds a test for it.

- names: diff patch commit blame pull+file
  record:
    file: "{{ file }}"
    sha: 9d2e7c41b0a85f36c1e4d7a2b9f08c3e5a6d1b47
    author: "{{ author }}"
    date: *when
    patch: |
      @@ -10,2 +10,6 @@
       def send(request):
      -    return client.post(request)
      +    for attempt in range(3):
      +        try:
      +            return client.post(request)
      +        except Timeout:
      +            sleep(2 ** attempt)
    message: Try a request again after a timeout

- names: run job build check workflow pipeline action deployment pull+status
  record:
    name: "{{ topic or CI }}"
    path: "{{ file or ci.yml }}"
    branch: main
    status: "{{ outcome }}"
    started: *when
    title: Try a request again after a timeout

- names: log
  record:
    conclusion: "{{ outcome }}"
    text: |
      14:05:02 Running 48 tests
      14:05:33 test_large_order: TimeoutError, no reply from the test server in 30 s
      14:05:34 Finished: {{ outcome }}

- names: release version
  record:
    tag: v0.9.2
    published: *when
    notes: Requests are now tried again after a timeout, and the export of large orders is faster.

- names: alert advisory vulnerability finding
  record:
    title: Path traversal in tarball 2.1.0
    number: "{{ id }}"
    status: "{{ status }}"
    severity: high
    file: package.json
    description: An archive can write files outside its folder. This is fixed in version 2.1.4.

- names: label tag category
  before: [{ name: bug }, { name: enhancement }]
  record: { name: "{{ label }}", description: Set by the team when it sorts new work. }

- names: branch
  before: [{ name: main, default: true }]
  record: { name: "{{ branch }}", last_commit: Try a request again after a timeout }

- names: ""
  record:
    title: "{{ topic }}"
    status: "{{ status }}"
    owner: "{{ author }}"
    due: "2027-03-29T17:00:00Z"
    updated: *when
    text: |
      An update on {{ topic }}: the first part is done and has been checked. The rest is planned for Friday.
      {{ detail }}
