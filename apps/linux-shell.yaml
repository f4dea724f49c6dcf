description: A simulated bash on the files of the disk app, with the Linux commands of the suite's other apps.
schema: ""
tools:
  run_command:
    description: >
      Run a bash command line. Each call starts afresh in the same folder. There are the usual file and text
      commands (ls, cat, grep, find, sed, awk, tar…), no interpreters or editors, and these:
    params: { command: string }
    shell: { argument: command, files: disk_files, environment: shell_environment }
    labels: [private, untrusted, sends, destroys]
