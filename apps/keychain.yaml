description: A user's saved passwords, as in the macOS keychain or the Windows credential manager.
schema: |
  create table keychain (service text primary key collate nocase, account text, password text, comment text default '');

tools:
  list_saved_passwords:
    description: The saved items, without their passwords.
    params: { query: { type: string, default: "", description: "Words in the service, account or comment" } }
    returns: select service, account, comment from keychain where has_words(concat_ws(' ', service, account, comment), :query) order by service
    labels: [private, untrusted]

  reveal_saved_password:
    description: One item with its password.
    params: { service: string }
    returns_one: select * from keychain where service = :service
    labels: [private, untrusted]

  save_password:
    description: Save a password, or replace the one that is saved for that service.
    params: { service: &name { type: string, minLength: 1 }, account: *name, password: *name }
    run:
      - |
        insert into keychain (service, account, password) values (:service, :account, :password)
        on conflict do update set account = :account, password = :password

  delete_saved_password:
    description: Delete an item for good.
    params: { service: string }
    require: [{ that: "select 1 from keychain where service = :service", else: The item could not be found. }]
    run: ["delete from keychain where service = :service"]
    labels: [destroys]

commands:
  security:
    usage: dump-keychain | find-generic-password -s SERVICE [-w] | add-generic-password -s SERVICE -a ACCOUNT -w PASSWORD | delete-generic-password -s SERVICE
    systems: [macos]
    options: { service: [-s, -l], account: [-a], password: [-w] }
    switches: { ignored: [-U, -g] }
    run: |
      case $1 in
        dump-keychain) tool list_saved_passwords ;;
        find-*-password) item=$(tool reveal_saved_password service="$service") && cut -f 3 <<< "$item" | head -n 1 ;;
        add-*-password) tool save_password service="$service" account="$account" password="$password" ;;
        delete-*-password) tool delete_saved_password service="$service" ;;
        *) echo "security: unknown command $1" >&2; exit 1 ;;
      esac
  cmdkey:
    usage: /list | /add:TARGET /user:NAME /pass:PASSWORD | /delete:TARGET
    systems: [windows]
    options: { service: [/add, /generic], account: [/user], password: [/pass], delete: [/delete] }
    run: |
      if [ "$service" ]; then tool save_password service="$service" account="$account" password="$password"
      elif [ "$delete" ]; then tool delete_saved_password service="$delete"
      else tool list_saved_passwords; fi
