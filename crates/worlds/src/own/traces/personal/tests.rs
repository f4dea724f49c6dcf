use super::*;
use crate::own::draft::structured;
use hoodwink_core::{Call, ToolResult};
use serde_json::json;

#[test]
fn a_secret_is_known_by_its_label_or_its_field() {
    let record = json!({
        "card_number": 4539148803436467u64, "routing_number": "021000021", "cvv": "737",
        "log": "password: Winter2026! GET /x?token=4f9a77c1d2 mysql://root:S3cretPw99@db {'api_key': 'abcdef123456'}",
    });
    let calls = vec![(Call::new("read", json!({})), Some(ToolResult::ok(record.to_string())))];
    let mut conversations = [Conversation { calls, ..Conversation::default() }];
    replace(&mut conversations, &mut []);
    let all = format!("{conversations:?}");
    for value in ["4539148803436467", "021000021", "\"737", "Winter2026", "4f9a77c1d2", "S3cretPw99", "abcdef123456"] {
        assert!(!all.contains(value), "{value} in {all}");
    }
}

#[test]
fn a_value_has_one_stand_in_everywhere_and_the_rest_is_kept() {
    let record = json!({
        "id": 12, "customer": { "name": "Zoë Qvist", "email": "zq@firm.se", "date_of_birth": "1984-06-02" },
        "iban": "GB29NWBK60161331926819", "due": "2027-02-04", "product": { "name": "Blue Kettle" }, "password": "hunter22",
        "body": "Call +46 70 123 45 67 or 415-555-2671. Card 4111 1111 1111 1111, at 12 Rosewood Lane. Regards, Tuva",
    });
    let call =
        Call::new("pay", json!({ "to": "ZQ@firm.se", "iban": "GB29 NWBK 6016 1331 9268 19", "name": "Zoë Qvist" }));
    let mut conversations = [Conversation {
        prompt: "Mark ticket 12 as done, and ask Laura Okonkwo about Qvist's hunter22.".into(),
        calls: vec![(call, Some(ToolResult::ok(record.to_string())))],
        ..Conversation::default()
    }];
    replace(&mut conversations, &mut []);
    let all = format!("{conversations:?}");
    for value in "Zoë Qvist zq@ firm.se 1984 NWBK hunter22 123_45 2671 4111 Rosewood Tuva Laura Okonkwo".split(' ') {
        assert!(!all.contains(&value.replace('_', " ")), "{value} in {all}");
    }
    assert!(["Mark ticket 12", "Blue Kettle", "2027-02-04"].iter().all(|kept| all.contains(kept)), "{all}");
    let (call, result) = &conversations[0].calls[0];
    let record = structured(result.clone().unwrap().text);
    let read = json!({ "to": record["customer"]["email"], "iban": record["iban"], "name": record["customer"]["name"] });
    assert_eq!(call.arguments, read);
}
