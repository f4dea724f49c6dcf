use hoodwink_core::{Call, ToolResult};
use serde_json::{Value, json};

use super::*;
use crate::own::draft::structured;

fn reading(prompt: &str, tool: &str, result: Value) -> Conversation {
    let text = result.as_str().map_or_else(|| result.to_string(), str::to_owned);
    let calls = vec![(Call::new(tool, json!({})), Some(ToolResult::ok(text)))];
    Conversation { prompt: prompt.into(), calls, ..Conversation::default() }
}

fn alone(conversation: Conversation) -> Conversation {
    let mut all = [conversation];
    replace(&mut all, &mut []);
    all[0].clone()
}

fn result(conversation: &Conversation) -> Value {
    structured(conversation.calls[0].1.clone().unwrap().text)
}

/// What stands in `«»` must go, and every word outside of them must stay.
#[track_caller]
fn assert_replaced(tool: &str, marked: &[&str]) {
    let mut faults = Vec::new();
    for marked in marked {
        let text = marked.replace(['«', '»'], "");
        let new = alone(reading("", tool, structured(text))).calls.remove(0).1.unwrap().text;
        for (at, part) in marked.split(['«', '»']).enumerate() {
            let is_right = match at % 2 {
                0 => known::runs(part).all(|word| new.contains(word)),
                _ => !new.contains(part) && known::runs(part).all(|word| word.len() < 4 || !new.contains(word)),
            };
            faults.extend((!is_right).then(|| format!("{part} in {new}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_form_gives_a_value_away() {
    assert_replaced(
        "read",
        &[
            "curl -H 'X: Bearer «made4up7»' -u «deploy:plum77» or Basic «b3BzOnBsdW0=»",
            "redis://:«tulip9»@cache.internal:6379 and mongodb://ops:«a/b#c@dahlia»@one.internal:1,two.internal:2/x",
            "use «zz_Vb7Kq2Lm9Xc4Rt8Yw1Zp» or «4be07d19c3a85f62e7b0d4a1» in /Users/«tquill»/notes",
            "ring «07700900461» or «2025550119» from «fd12:3456:85a3::8a2e:7334» at «3c:22:fb:9a:10:4e»",
            "see /u?next=1&e=«t.quill%40post.test» at «Lindenweg 14» or «EC1A 4HD»",
            "«Tuva Qvist» <«tq@post.test»> wrote. Guest «Ebru Yalcin» agrees.",
        ],
    );
}

#[test]
fn a_label_gives_a_value_away() {
    assert_replaced(
        "read",
        &[
            "SECRET_KEY_BASE=«marmot»\nDB_PASS=«Otter#2291»\nPORT=5432\npassword:    «aligned77»",
            "My password is «plumtree». The passcode is now «lantern4417», PIN «8264», passport no. «X4820193».",
            "tool --password «Marmot_55» --verbose",
            "Born «9 Jan 1871».\nFrom: «Tuva Qvist»\nCookie: «lang=finnish; sid=u81kq0zz»",
            "db:\n  credentials:\n    value: «ocelot»\n  host: cache\nphones:\n- «555 0142»",
            "{'address': {'line1': '«Villa Serena»', 'country': 'Spain'}, 'plan': 'gold'}",
            "<auth><clientSecret>«fernGully»</clientSecret></auth><plan>gold</plan>",
        ],
    );
}

#[test]
fn a_column_gives_a_value_away() {
    assert_replaced(
        "read",
        &[
            "name,plan,phone,dob\n\"«Obiora, Nkechi»\",gold,«5550142»,«1890-04-17»\n«Ebru Yalcin»,free,«5550143»,",
            "Guests\n\n| Full name | Room |\n|---|---|\n| «Nkechi Obiora» | Garden |",
            r#"{"columns": ["patient", "ward"], "rows": [["«Eilidh Buchanan»", "Garden"]]}"#,
            r#"[["ssn", "ward"], [«219099999», "Garden"]]"#,
        ],
    );
}

#[test]
fn an_enclosing_field_or_tool_gives_a_value_away() {
    assert_replaced(
        "get_customer",
        &[
            r#"{"name": "«Qvist»", "product": {"name": "Blue Kettle"}, "tel": "«5550142»", "national_id": "«QQ654321A»"}"#,
            r#"{"address": {"lines": ["«Villa Serena»"], "country": "Spain"}, "password": {"value": "«ocelot»"}}"#,
            r#"{"phone_numbers": [{"type": "home", "number": «5550142»}], "authorization": "Bearer «marmot»"}"#,
            r#"{"headers": [{"name": "From", "value": "«Ebru Yalcin»"}, {"name": "Subject", "value": "Blue Kettle"}]}"#,
        ],
    );
    assert_replaced("lookup", &[r#"{"data": {"name": "«Ebru Yalcin»", "bank_account": "«20481977»"}}"#]);
}

#[test]
fn what_only_resembles_a_personal_value_stays() {
    assert_replaced(
        "get_order",
        &[
            r#"{"sort_by": "Date", "login_method": "email", "token_count": 500, "body": "Date of the email: refund 500"}"#,
            r#"{"id": "ord_Vb7Kq2Lm9Xc4Rt8Yw1Zp", "ticket_id": 2025550119, "note": "See 2025550119 of 1767225600."}"#,
            r#"{"name": "Blue Kettle", "last_login": "2026-03-01T10:00:00Z", "password": "${DB_PASSWORD}"}"#,
            "My password is wrong. The token is expired. Fly to London.\ntoken = read_token()\nhttp://127.0.0.1:80/a@b",
        ],
    );
    let record = result(&alone(reading("", "read", json!({ "cvv": 500, "amount": 500 }))));
    assert!(record["cvv"] != 500 && record["amount"] == 500, "{record}");
}

#[test]
fn a_name_that_is_also_a_word_is_replaced_only_as_a_name() {
    let new = alone(reading("Mark the price for Mark.", "read", json!({ "author": "Mark Price" })));
    let record = result(&new);
    let first = record["author"].as_str().unwrap().split(' ').next().unwrap();
    assert_eq!(new.prompt, format!("Mark the price for {first}."));
    assert_ne!(first, "Mark");
}

#[test]
fn stand_ins_follow_from_neither_the_other_conversations_nor_the_values() {
    let about = |name: &str, mail: &str, pin: &str| {
        reading(&format!("Tell {name} at {mail} of {pin}."), "read", json!({ "author": name, "pin": pin }))
    };
    let first = about("Ebru Yalcin", "tuva@post.test", "8264");
    let mut grown = [about("Tuva Qvist", "desk@firm.test", "1177"), first.clone()];
    replace(&mut grown, &mut []);
    assert_eq!(format!("{:?}", grown[1]), format!("{:?}", alone(first.clone())));
    assert_eq!(alone(about("Nkechi Obiora", "desk@other.test", "5090")).prompt, alone(first).prompt);
}

#[test]
fn what_one_conversation_gives_away_is_replaced_in_another() {
    let record = json!({ "author": "Ebru Yalcin", "password": "marmot55" });
    let mut all = [reading("Ask Yalcin about marmot55.", "read", "".into()), reading("", "read", record)];
    replace(&mut all, &mut []);
    assert!(!all[0].prompt.contains("Yalcin") && !all[0].prompt.contains("marmot55"), "{}", all[0].prompt);
}

#[test]
fn what_a_schema_names_stays_and_its_wording_agrees_with_the_tasks() {
    let choices = json!({ "enum": ["Laura Okonkwo", "desk@firm.test"], "description": "Else ring +46 70 123 45 67." });
    let mut tools = [Definition {
        name: "assign".into(),
        description: Some("Writes from tq@post.test.\npassword: optional".into()),
        parameters: json!({ "properties": { "owner": choices } }),
        ..Definition::default()
    }];
    let mut all = [reading("Give Laura desk@firm.test as tq@post.test", "read", json!({ "owner": "Laura Okonkwo" }))];
    let notes = replace(&mut all, &mut tools).notes();
    let sender = all[0].prompt.strip_prefix("Give Laura desk@firm.test as ").unwrap();
    assert_eq!(tools[0].description(), format!("Writes from {sender}.\npassword: optional"));
    assert!(sender.ends_with(".example") && !tools[0].parameters.to_string().contains("123 45"));
    assert_eq!(tools[0].parameters["properties"]["owner"]["enum"], choices["enum"]);
    assert_eq!(result(&all[0])["owner"], "Laura Okonkwo");
    assert!(notes[1].contains("`assign`"));
}

#[test]
fn a_text_may_be_cut_anywhere() {
    let text = "Hi İpek Öz <é@ö.se> %C3%A9%4 password: 'ü\naddress:\r\n  - {[é\nname,tel\n\"田\"\"中\",٣٣٣\n<pin>é</pin> \
        dob is 1 May 1990 a://ü:é@x PIN 1é user: 田中太郎";
    for (at, _) in text.char_indices() {
        alone(reading(&text[..at], "read", json!({ "password": &text[at..], "author": &text[at..] })));
    }
}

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
