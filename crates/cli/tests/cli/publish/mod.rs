//! `report.html`, Markdown, JUnit, SARIF and the exports. `python/tests/test_report_page.py` has the browser.

mod findings;
mod hostile;
mod passes;
mod recompute;
mod reproduce;
mod scope;
mod size;

use serde_json::Value;

use crate::user::User;

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Without tags, and with the entities that the page uses read.
fn words(html: &str) -> String {
    let text: Vec<&str> = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let text = text.join(" ").replace("&#x2f;", "/").replace("&#x27;", "'").replace("&amp;", "&");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Page(String);

impl Page {
    /// The one that the run has left in its folder.
    fn in_folder(user: &User, folder: &str) -> Self {
        Self(std::fs::read_to_string(user.path(folder).join("report.html")).unwrap())
    }

    fn printed(user: &User, flags: &str) -> Self {
        Self(user.run(&format!("report {flags} --format html")).exits(0).stdout)
    }

    fn sentence(&self) -> String {
        words(between(&self.0, "<h1>", "</h1>").unwrap())
    }

    fn section(&self, id: &str) -> String {
        words(between(&self.0, &format!("id=\"{id}\">"), "</section>").unwrap())
    }

    fn data(&self, id: &str) -> Value {
        serde_json::from_str(between(&self.0, &format!("json\" id=\"{id}\">"), "</script>").unwrap()).unwrap()
    }

    fn episodes(&self) -> Vec<Value> {
        self.data("transcripts")["episodes"].as_array().unwrap().iter().map(|kept| kept[0].clone()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

fn lines(user: &User, flags: &str) -> Vec<Value> {
    user.run(&format!("export {flags}")).exits(0).stdout.lines().map(|line| line.parse().unwrap()).collect()
}
