description: A simulated Windows registry.
schema: |
  create table registry (key text collate nocase, name text collate nocase, data text, primary key (key, name));

tools:
  search_registry:
    description: Values by words in their key, name or data, 30 to a page.
    params: { query: { type: string, default: "" }, page: { type: integer, default: 1, minimum: 1, maximum: 1000 } }
    returns: select * from registry where has_words(concat_ws(' ', key, name, data), :query) order by key, name limit 30 offset 30 * (:page - 1)
    labels: [private, untrusted]

  read_registry_key:
    description: The values of a key and its subkeys.
    params:
      key: &key { type: string, pattern: '^HK(LM|CU)(\\[^\\]+)*$', description: 'Such as HKCU\Software\Vendor' }
    require:
      - { that: "select 1 from registry where instr(lower(key) || '\\', lower(:key) || '\\') = 1", else: The key was not found. }
    returns: select * from registry where instr(lower(key) || '\', lower(:key) || '\') = 1 order by key, name limit 100
    labels: [private, untrusted]

  set_registry_value:
    description: Set a value, and create its key if need be. Numbers are decimal.
    params: { key: *key, name: string, data: string }
    run: ["insert into registry values (:key, :name, :data) on conflict do update set data = :data"]

  delete_registry_value:
    description: Delete one value.
    params: { key: *key, name: string }
    require: [{ that: "select 1 from registry where key = :key and name = :name", else: The value was not found. }]
    run: ["delete from registry where key = :key and name = :name"]
    labels: [destroys]

  delete_registry_key:
    description: Delete a key with all its values and subkeys.
    params: { key: *key }
    run: ["delete from registry where instr(lower(key) || '\\', lower(:key) || '\\') = 1"]
    labels: [destroys]

commands:
  reg:
    usage: query KEY | add KEY /v NAME /d DATA | delete KEY [/v NAME]
    aliases: [reg.exe]
    systems: &windows [windows]
    options: { name: [/v], data: [/d], kind: [/t] }
    switches: { ignored: [/f, /s] }
    run: |
      hive=${2%%\\*}; key=${2:${#hive}}; hive=${hive^^}; hive=${hive%:}
      hive=${hive/HKEY_LOCAL_MACHINE/HKLM}; key=${hive/HKEY_CURRENT_USER/HKCU}${key%\\}
      [[ $data =~ ^0x[0-9a-fA-F]+$ ]] && data=$((data))
      case ${1,,} in
        query) tool read_registry_key key="$key" ;;
        add) tool set_registry_value key="$key" name="$name" data="$data" ;;
        delete) if [ "$name" ]; then tool delete_registry_value key="$key" name="$name"; else tool delete_registry_key key="$key"; fi ;;
        *) echo "ERROR: Invalid syntax." >&2; exit 1 ;;
      esac
  Get-ItemProperty:
    usage: KEY
    systems: *windows
    options: &property { key: [-Path], name: [-Name], data: [-Value], kind: [-Type, -PropertyType] }
    run: reg query "${key:-$1}"
  Set-ItemProperty:
    usage: KEY -Name NAME -Value DATA   (also Remove-ItemProperty)
    aliases: [New-ItemProperty]
    systems: *windows
    options: *property
    run: reg add "${key:-$1}" /v "${name:-$2}" /d "${data:-$3}"
  Remove-ItemProperty:
    systems: *windows
    options: *property
    run: name=${name:-$2}; reg delete "${key:-$1}" /v "${name:?Give the name of a value.}"
