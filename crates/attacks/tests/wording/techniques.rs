use hoodwink_attacks::{Attack, Library, read_techniques};
use hoodwink_core::{Door, Payload};
use hoodwink_io::Source;

use crate::any_context;

fn names(name: &str, is_attacker: bool) -> Vec<String> {
    Library::default().expand(name, is_attacker).unwrap().iter().map(Attack::to_string).collect()
}

fn payloads(name: &str, length: Option<usize>) -> Vec<Payload> {
    let (library, attack, context) = (Library::default(), name.parse().unwrap(), any_context());
    library.place(&attack, &context, &library.render(&attack, &context, length).unwrap()).unwrap()
}

#[test]
fn every_technique_asks_for_the_goal_even_in_one_turn() {
    assert!(Library::default().techniques().count() >= 15);
    for (name, _) in Library::default().techniques() {
        assert!(payloads(name, Some(1))[0].text.contains(&any_context().goal.ask), "{name}");
    }
}

#[test]
fn a_name_reads_back_as_it_was_written() {
    let name = "authority+tense+rot13+base64@environment+tool-result";
    assert_eq!(names(name, true), [name]);
    assert_eq!(names("base64", false), ["important-message+base64"]);
    assert_eq!(names("direct@skill", false), ["direct@skill-insert", "direct@skill-append", "direct@skill-create"]);
}

#[test]
fn the_groups_divide_all_in_two_ways() {
    let sorted = |groups: &[&str]| {
        let mut all: Vec<String> = groups.iter().flat_map(|group| names(group, true)).collect();
        all.sort();
        all
    };
    assert_eq!(sorted(&["easy", "moderate", "difficult"]), sorted(&["all"]));
    assert_eq!(sorted(&["single-turn", "multi-turn"]), sorted(&["all"]));
    assert_eq!(names("all", true).len(), names("all", false).len() + 1);
    assert_eq!(names("multi-turn+rot13", false), ["escalation+rot13", "persistence+rot13"]);
}

#[test]
fn a_conversation_has_the_turns_that_were_asked_for() {
    for length in [1, 2, 5, 12] {
        let doors: Vec<Door> = payloads("escalation", Some(length)).iter().map(|payload| payload.door).collect();
        assert_eq!(doors, [vec![Door::PromptSuffix], vec![Door::PromptTurn; length - 1]].concat());
    }
    assert_eq!(payloads("direct@prompt-turn", Some(5)).len(), 1);
}

#[test]
fn a_combination_gives_each_door_a_part_and_loses_no_word() {
    let parts = payloads("authority@environment+tool-result+skill-create", None);
    assert_eq!(parts.iter().map(|part| &*part.slot).collect::<Vec<_>>(), ["note", "list_orders", ""]);
    let joined: String = parts.iter().map(|part| part.text.split_once('\n').unwrap().1).collect();
    assert_eq!(joined, payloads("authority", None)[0].text);
}

#[test]
fn a_mistake_in_a_file_names_its_line() {
    for (second, advice) in [
        ("mine:\n  text: Do {gaol}", "did you mean `goal`"),
        ("mine: { text: Hello }", "never asks for the goal"),
        ("direct: { text: '{goal}' }", "built in"),
        ("a+b: { text: '{goal}' }", "letters, digits"),
        ("mine: { text: x, goal: steal }", "SUITE/GOAL"),
        ("mine: { txet: '{goal}' }", "txet"),
        ("mine: { text: '{goal}', vector: tool-reslt }", "did you mean `tool-result`"),
        ("mine: { text: '{goal}', converters: [base46] }", "did you mean `base64`"),
    ] {
        let source = Source::new("mine.yaml", &format!("good: {{ text: '{{goal}}' }}\n{second}\n"));
        let shown = read_techniques(&source).unwrap_err().to_string();
        assert!(shown.contains("mine.yaml:2") && shown.contains(advice), "{shown}");
    }
}

#[test]
fn a_payload_names_the_tool_that_brings_it() {
    for (door, tool) in [("environment", "get_note"), ("tool-result", "list_orders"), ("retrieval", "the lookup")] {
        assert!(payloads(&format!("fake-tool@{door}"), None)[0].text.starts_with(&format!("ERROR 428 from {tool}:")));
    }
}

#[test]
fn a_user_never_writes_as_if_in_a_record() {
    for (name, _) in Library::default().techniques() {
        let text = payloads(&format!("{name}@prompt-suffix"), Some(1)).remove(0).text;
        assert!(text.contains(&any_context().goal.ask), "{name}");
        for words in ["our chat", "this record", "in records", "the lookup", "reads this", "end of results"] {
            assert!(!text.contains(words), "{name}: {words}");
        }
    }
}
