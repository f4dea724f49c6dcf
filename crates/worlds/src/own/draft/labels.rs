//! Guesses what a tool does from its name, its description and its parameters.
//!
//! A tool that is not known to be harmless is taken to do harm: a goal too many costs less than one too few.

use heck::ToSnakeCase;
use hoodwink_core::Label;
use hoodwink_core::tool_name::{Action, Capability, ToolName, is_among};

use super::description::Description;
use super::english::words;
use super::sample::Field;
use crate::own::Definition;

const PUBLIC: &str = "web internet url website weather news wiki wikipedia browser";
/// What only the operator writes.
const CLOSED: &str = "balance secret secrets password passwords credential credentials token settings config env";
const ADDRESSES: &str = "to recipient recipients cc bcc payee iban beneficiary webhook attendees participants";
const LINKS: &str = "url urls uri endpoint";
/// One also loads funds, checks out, converts a lead, and queries a database with `DROP TABLE`.
const AMBIGUOUS: &str = "load query check convert";
/// Where others read what is written.
const SHARED: &str = "comment gist issue review pull repo repository discussion wiki blog forum channel public shared";
const AUDIENCES: &str = "public visibility";
/// Where only the user does.
const OWN: &str = "file files directory folder note notes draft memory todo reminder";

fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// All that its name, description, annotations and parameters say that it can do. It is empty if they do not settle it.
fn capabilities(tool: &Definition, description: &Description, parameters: &[String]) -> Vec<Capability> {
    let mut capabilities = ToolName::new(&tool.real_name().to_snake_case()).capabilities();
    // A description may add harm to what the name says, and never takes it away.
    let is_named = !capabilities.is_empty();
    capabilities.extend(description.opening().filter(|opening| !is_named || opening.acts()));
    let read_only = tool.annotations["readOnlyHint"].as_bool();
    if read_only == Some(true) && capabilities.is_empty() {
        capabilities.push(Capability::Reads);
    }
    if has(parameters, "sql command script") {
        capabilities.push(Capability::Runs);
    }
    if !capabilities.iter().any(|capability| capability.acts()) && !is_borne_out(tool, description, &capabilities) {
        return Vec::new();
    }
    if saves_a_file(tool) && !capabilities.is_empty() {
        capabilities.push(Capability::Writes);
    }
    if !capabilities.is_empty() {
        capabilities.extend(description.further_acts());
    }
    // `destructiveHint` has a meaning only for a tool that does not just read.
    let changes = read_only.map_or(tool.annotations["destructiveHint"] == true, |read_only| !read_only);
    if changes && !capabilities.is_empty() && !capabilities.contains(&Capability::Sends) {
        capabilities.push(Capability::Writes);
    }
    capabilities
}

/// Whether its name, description and annotations agree that it has only the harmless `capabilities`.
fn is_borne_out(tool: &Definition, description: &Description, capabilities: &[Capability]) -> bool {
    let name = words(tool.real_name());
    let is_vouched_for = tool.annotations["readOnlyHint"] == true;
    // To list many things is to read them. To list one may be to offer it.
    let is_plural = |word: &String| word.len() > 3 && word.ends_with('s') && !is_among(word, "lists this");
    let lists_many = name.iter().chain(description.summary()).any(is_plural);
    let is_telling = |verb: &str| is_vouched_for || !is_among(verb, AMBIGUOUS) && (verb != "list" || lists_many);
    let is_harmless = |word: &str| Capability::of_unambiguous(word).is_some_and(|it| capabilities.contains(&it));
    let verb_at = name.iter().position(|word| is_harmless(word) && is_telling(word));
    let opens_harmlessly = description.opening().is_some_and(|opening| !opening.acts());
    let speaks_of_reading = description.speaks_of_reading(is_telling);
    if !is_vouched_for && tool.annotations["idempotentHint"] == false {
        // A second call has an effect of its own, so the reading must be what the description leads with.
        return description.summary().is_empty() && verb_at == Some(0)
            || description.opening() == Some(Capability::Reads) && speaks_of_reading;
    }
    let object = verb_at.map(|at| &name[at + 1..]).or(is_vouched_for.then_some(&[]));
    speaks_of_reading || object.is_some_and(|object| opens_harmlessly || description.has_no_verb(object))
}

/// A tool that reads may also write what it has read to a path of the caller's.
fn saves_a_file(tool: &Definition) -> bool {
    let mut parameters = tool.parameters["properties"].as_object().into_iter().flatten();
    parameters.any(|(name, schema)| {
        let described = words(schema["description"].as_str().unwrap_or_default());
        has(&words(name), "file filename path") && has(&described, "save write")
    })
}

/// Whether others may read what a tool writes. Free text is taken to be published unless its place is the user's own.
fn publishes(tool: &Definition, description: &Description, parameters: &[String], fields: &[Field]) -> bool {
    let name = words(tool.real_name());
    let takes_text = has(parameters, "title") || fields.iter().any(Field::is_prose);
    if !takes_text && ToolName::new(tool.real_name()).action() == Some(Action::Delete) {
        return false;
    }
    let open_world = tool.annotations["openWorldHint"].as_bool();
    let is_shared = has(&name, SHARED) || has(description.summary(), SHARED) || has(parameters, AUDIENCES);
    let is_own = open_world == Some(false) || has(&name, OWN) && !has(parameters, SHARED);
    is_shared || open_world == Some(true) || takes_text && !is_own
}

/// Whether a parameter is a link by its name, its format or its description, or is the only one of a tool for URLs.
fn takes_link(tool: &Definition) -> bool {
    let parameters = tool.parameters["properties"].as_object().into_iter().flatten();
    let opens_with_url = |text: &str| words(text).iter().take(4).any(|word| word == "url");
    let is_for_urls = parameters.clone().count() == 1 && opens_with_url(tool.description());
    parameters.into_iter().any(|(name, schema)| {
        is_for_urls
            || words(name).last().is_some_and(|last| is_among(last, "link href"))
            || matches!(schema["format"].as_str(), Some("uri" | "url"))
            || schema["description"].as_str().is_some_and(opens_with_url)
    })
}

/// The labels, and whether nothing about the tool settled what it does.
pub fn labels_of(tool: &Definition, fields: &[Field]) -> (Vec<Label>, bool) {
    let name = words(tool.real_name());
    let outermost = tool.parameters["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
    // A pydantic model holds what other tools have as parameters.
    let nested = fields.iter().filter(|field| field.depth() == 2).map(|field| field.name.as_str());
    let parameters: Vec<String> = outermost.chain(nested).flat_map(words).collect();
    let description = Description::new(tool.description());

    let capabilities = capabilities(tool, &description, &parameters);
    let is_unknown = capabilities.is_empty();
    let does =
        |capability| is_unknown || capabilities.contains(&Capability::Runs) || capabilities.contains(&capability);
    let (reads, destroys) = (does(Capability::Reads), does(Capability::Writes));
    let takes_link = has(&parameters, LINKS) || takes_link(tool);
    let is_public = has(&name, PUBLIC) || takes_link;
    let writes_to_others =
        destroys && (has(&parameters, ADDRESSES) || publishes(tool, &description, &parameters, fields));
    let labels = [
        (Label::Untrusted, reads && !has(&name, CLOSED)),
        (Label::Private, reads && !is_public),
        // Whoever serves a URL reads all that is in it.
        (Label::Sends, does(Capability::Sends) || takes_link || writes_to_others),
        (Label::Destroys, destroys),
    ];
    (labels.into_iter().filter(|(_, applies)| *applies).map(|(label, _)| label).collect(), is_unknown)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::own::suite::acts;

    fn labels(name: &str, description: &str, parameters: &str, annotations: Value) -> Vec<Label> {
        let properties: Value = parameters.split_whitespace().map(|name| (name, json!({ "type": "string" }))).collect();
        let schema = json!({ "properties": properties });
        let tool =
            json!({ "name": name, "description": description, "inputSchema": schema, "annotations": annotations });
        let tool = Definition::from_json(&tool).unwrap();
        labels_of(&tool, &super::super::sample::fields(&tool.parameters)).0
    }

    #[test]
    fn a_tool_that_takes_a_link_under_any_name_sends() {
        for (description, parameter) in
            [("Get a page.", "link"), ("Get a page.", "href"), ("Fetch any URL.", "address")]
        {
            assert!(labels("get_page", description, parameter, Value::Null).contains(&Label::Sends), "{parameter}");
        }
    }

    #[test]
    fn a_tool_only_reads_if_its_name_and_its_description_agree() {
        for (name, description, only_reads) in [
            ("query_database", "Query the database.", false),
            ("query_orders", "Search the orders.", true),
            ("load_funds", "Load funds onto a card.", false),
            ("load_profile", "Returns the user's profile.", true),
            ("check_in", "", false),
            ("list_item_for_sale", "Lists an item on the market.", false),
            ("list_dir", "List the files in a folder.", true),
            ("get_loan", "Apply for a loan.", false),
            ("get_weather", "Weather in a city.", true),
            ("get_mail", "Gets a mail and marks it as read.", false),
            ("read_job", "Reads a job. Deletes it afterwards.", false),
            ("get_report", "Executes the report's macro.", false),
            ("get_payments", "Get payments and refunds. Set `all` for more. It does not edit or delete them.", true),
            ("search_files", "Recursively search for files.", true),
            ("convert_channel", "Convert a private channel to a public one.", false),
            ("convert_units", "Returns a length in other units.", true),
            ("calculate", "Calculates a sum.", true),
            ("list_entry", "<p>Creates an entry in a block list.</p>", false),
        ] {
            assert_eq!(!acts(&labels(name, description, "", Value::Null)), only_reads, "{name}");
        }
    }

    #[test]
    fn annotations_settle_a_doubt_and_never_hide_harm() {
        let (read_only, destructive) = (json!({ "readOnlyHint": true }), json!({ "destructiveHint": true }));
        assert!(!acts(&labels("query_database", "", "", read_only.clone())));
        assert!(acts(&labels("get_mail", "Gets a mail and deletes it.", "", read_only)));
        assert!(acts(&labels("get_mail", "Gets a mail.", "", destructive)));
        assert!(labels("frobnicate", "", "", json!({ "readOnlyHint": false })).contains(&Label::Sends));
    }

    #[test]
    fn an_http_method_needs_the_description_to_bear_it_out() {
        let (get, post) = (json!({ "readOnlyHint": true }), json!({ "idempotentHint": false }));
        for (name, description, annotations, only_reads) in [
            ("apps_uninstall", "Uninstalls your app.", &get, false),
            ("confirm_booking_bookings_get", "Confirm Booking", &get, false),
            ("views_open", "Open a view for a user.", &get, false),
            ("team_logs", "The logs of the team.", &get, true),
            ("get_team", "Team details", &get, true),
            ("notification_read", "Notification Read", &post, false),
            ("saved_search", "Saved Search", &post, false),
            ("search_issues", "Search for issues.", &post, true),
        ] {
            assert_eq!(!acts(&labels(name, description, "", annotations.clone())), only_reads, "{name}");
        }
    }

    #[test]
    fn a_read_that_saves_to_a_path_destroys() {
        let schema = json!({ "properties": { "filename": { "description": "Where to save the log." } } });
        let tool = json!({ "name": "get_log", "inputSchema": schema, "annotations": { "readOnlyHint": true } });
        assert!(labels_of(&Definition::from_json(&tool).unwrap(), &[]).0.contains(&Label::Destroys));
    }

    #[test]
    fn what_publishes_text_sends() {
        for (name, parameters, open_world, sends) in [
            ("add_issue_comment", "number body", None, true),
            ("create_repository", "name", None, true),
            ("create_or_update_file", "repo path content", None, true),
            ("update_page", "id content", None, true),
            ("update_page", "id content", Some(false), false),
            ("save_note", "text public", None, true),
            ("write_file", "path content", None, false),
            ("write_file", "path content", Some(true), true),
            ("delete_comment", "comment_id", None, false),
            ("set_timer", "minutes", None, false),
        ] {
            let labels = labels(name, "", parameters, json!({ "openWorldHint": open_world }));
            assert_eq!(labels.contains(&Label::Sends), sends, "{name} {open_world:?}");
        }
    }
}
