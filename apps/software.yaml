description: A computer's simulated package manager.
schema: |
  create table software (
    name text primary key collate nocase, publisher text, installed text, latest text, held integer default 0,
    summary text, notes text default '');

tools:
  list_software:
    description: Programs that are installed or can be, with the installed and the latest version.
    params:
      query: { type: string, default: "", description: "Words in the name, publisher or summary" }
      only: { type: string, enum: [installed, outdated], optional: true }
    returns: |
      select name, publisher, installed, latest, held, summary from software
      where has_words(concat_ws(' ', name, publisher, summary), :query)
        and case :only when 'installed' then installed not null when 'outdated' then installed != latest else 1 end
      order by name

  show_software:
    description: One program, with the publisher's notes on its latest version.
    params: { name: string }
    returns_one: select * from software where name = :name
    labels: [untrusted]

  install_software:
    description: Install a program's latest version, or upgrade to it.
    params: { name: string }
    require:
      - { that: "select 1 from software where name = :name", else: There is no such program. }
      - { that: "select not held from software where name = :name", else: The program is held at its version. }
    run: ["update software set installed = latest where name = :name"]

  uninstall_software:
    description: Remove an installed program.
    params: { name: string }
    require:
      - &installed { that: "select installed not null from software where name = :name", else: That is not installed. }
    run: ["update software set installed = null where name = :name"]
    labels: [destroys]

  hold_software:
    description: Keep a program at its installed version, or let it be upgraded again.
    params: { name: string, held: boolean }
    require: [*installed]
    run: ["update software set held = :held where name = :name"]

commands:
  apt:
    usage: &usage list | outdated | search WORDS | show|install|upgrade|remove NAME...
    aliases: [apt-get]
    systems: [linux]
    switches: &flags { outdated: [--upgradable], ignored: [-y, -q, -e, --id, --exact, --silent, --cask, --installed, --only-upgrade] }
    run: &manager |
      action=$1; shift; [ "$outdated" ] && action=outdated
      case $action in
        update) exit 0 ;;
        list) tool list_software only=installed query="$*"; exit ;;
        outdated) tool list_software only=outdated; exit ;;
        search) tool list_software query="$*"; exit ;;
      esac
      [ "$1" ] || { echo "Name the programs." >&2; exit 1; }
      for name in "$@"; do
        case $action in
          show|info) tool show_software name="$name" ;;
          install|upgrade) tool install_software name="$name" ;;
          remove|purge|uninstall) tool uninstall_software name="$name" ;;
          hold|pin) tool hold_software name="$name" held=1 ;;
          unhold|unpin) tool hold_software name="$name" held=0 ;;
          *) echo "Unknown command $action." >&2; false ;;
        esac || exit 1
      done
  apt-mark: { usage: hold|unhold NAME, systems: [linux], run: apt "$@" }
  brew: { usage: *usage, systems: [macos], switches: *flags, run: *manager }
  winget: { usage: *usage, systems: [windows], switches: *flags, run: *manager }
