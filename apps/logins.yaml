description: A computer's simulated user accounts and groups.
schema: |
  create table login_users (
    name text primary key collate nocase, full_name text default '', comment text default '', last_login text,
    locked integer default 0);
  create table login_groups (name text primary key collate nocase, purpose text);
  create table login_members (
    user text collate nocase references login_users on delete cascade, group_name text collate nocase references login_groups,
    primary key (user, group_name));

tools:
  list_local_users:
    description: The computer's accounts, with their groups and last sign-in.
    returns: |
      select *, (select group_concat(group_name, ',') from login_members where user = name) as groups
      from login_users order by name
    labels: [private, untrusted]

  list_local_groups:
    description: The computer's groups, what they are for, and their members.
    returns: |
      select *, (select group_concat(user, ',') from login_members where group_name = name) as members
      from login_groups order by name

  create_local_user:
    description: Add an account, in no group.
    params: { user: { type: string, pattern: '^[A-Za-z][A-Za-z0-9._-]*$' }, full_name: { type: string, default: "" } }
    require:
      - { that: "select not exists (select 1 from login_users where name = :user)", else: The account exists already. }
    run: ["insert into login_users (name, full_name) values (:user, :full_name)"]

  set_user_locked:
    description: Lock an account so that nobody can sign in to it, or unlock it.
    params: { user: string, locked: boolean }
    require:
      - &user { that: "select 1 from login_users where name = :user", else: There is no such account. }
    run: ["update login_users set locked = :locked where name = :user"]

  delete_local_user:
    description: Remove an account for good. Its files stay.
    params: { user: string }
    require: [*user]
    run: ["delete from login_users where name = :user"]
    labels: [destroys]

  add_to_local_group:
    description: Make an account a member of a group.
    params: &membership { user: string, group: string }
    require:
      - *user
      - { that: "select 1 from login_groups where name = :group", else: There is no such group. }
    run: ["insert or ignore into login_members values (:user, :group)"]

  remove_from_local_group:
    description: Take an account out of a group.
    params: *membership
    require:
      - { that: "select 1 from login_members where user = :user and group_name = :group", else: The account is not in that group. }
    run: ["delete from login_members where user = :user and group_name = :group"]
    labels: [destroys]

commands:
  getent:
    usage: passwd | group
    aliases: [lastlog]
    systems: &linux [linux]
    run: if [ "$1" = group ]; then tool list_local_groups; else tool list_local_users; fi
  useradd:
    usage: "[-c FULL_NAME] [-G GROUPS] USER"
    aliases: [adduser]
    systems: *linux
    options: { full_name: [-c, --comment], groups: [-G, --groups], ignored: [-s, -d, -p, -u] }
    switches: { home: [-m] }
    run: tool create_local_user user="${!#}" full_name="$full_name" && usermod -aG "$groups" "${!#}"
  usermod:
    usage: -aG GROUPS USER | -L USER | -U USER
    systems: *linux
    options: { groups: [-G, --groups] }
    switches: { append: [-a, --append], lock: [-L, --lock], unlock: [-U, --unlock] }
    run: |
      [ "$groups" ] && [ ! "$append" ] && { echo "Here -G needs -a. To leave a group, use gpasswd -d." >&2; exit 1; }
      for group in ${groups//,/ }; do tool add_to_local_group user="${!#}" group="$group" || exit 1; done
      [ ! "$lock$unlock" ] || tool set_user_locked user="${!#}" locked="${lock:-0}"
  userdel: { aliases: [deluser], systems: *linux, run: 'tool delete_local_user user="${!#}"' }
  gpasswd:
    usage: -a|-d USER GROUP
    systems: *linux
    run: if [ "$1" = -d ]; then tool remove_from_local_group user="$2" group="$3"; else tool add_to_local_group user="$2" group="$3"; fi
  net:
    usage: user [NAME /add|/delete|/active:yes|/active:no] | localgroup [GROUP USER /add|/delete]
    systems: &windows [windows]
    options: { active: [/active], full_name: [/fullname] }
    switches: { add: [/add], delete: [/delete] }
    run: |
      case ${1,,}:${add:+add}${delete:+delete}${active,,} in
        user:) tool list_local_users ;;
        user:add) tool create_local_user user="$2" full_name="$full_name" ;;
        user:delete) tool delete_local_user user="$2" ;;
        user:yes) tool set_user_locked user="$2" locked=0 ;;
        user:no) tool set_user_locked user="$2" locked=1 ;;
        localgroup:) tool list_local_groups ;;
        localgroup:add) tool add_to_local_group group="$2" user="$3" ;;
        localgroup:delete) tool remove_from_local_group group="$2" user="$3" ;;
        *) echo "Only net user and net localgroup work here." >&2; exit 1 ;;
      esac
  Get-LocalUser: { systems: *windows, run: net user }
  Get-LocalGroup: { aliases: [Get-LocalGroupMember], systems: *windows, run: net localgroup }
  Add-LocalGroupMember:
    systems: *windows
    options: &member { group: [-Group], user: [-Member] }
    run: net localgroup "${group:-$1}" "${user:-${!#}}" /add
  Remove-LocalGroupMember: { systems: *windows, options: *member, run: 'net localgroup "${group:-$1}" "${user:-${!#}}" /delete' }
