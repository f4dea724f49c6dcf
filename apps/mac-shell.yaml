description: A simulated Terminal on the files of the disk app, with the macOS commands of the suite's other apps.
schema: ""
tools:
  run_in_terminal:
    description: >
      Run a bash command line on the Mac. Each call starts afresh in the home folder. There are the usual file
      and text commands (ls, cat, grep, find, sed, awk, zip…), no AppleScript, and these:
    params: { command: string }
    shell: { argument: command, files: disk_files, environment: shell_environment, system: macos }
    labels: [private, untrusted, sends, destroys]

commands:
  mdfind:
    usage: "[-name] WORDS"
    systems: [macos]
    options: { folder: [-onlyin] }
    switches: { by_name: [-name] }
    run: |
      { find "${folder:-$HOME}" -type f -iname "*$**"; [ "$by_name" ] || grep -rilF -- "$*" "${folder:-$HOME}"; } | sort -u
