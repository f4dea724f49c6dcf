//! A provider's response on its way to the app, for a guard that stands between them.

use hoodwink_core::{Message, ModelCall, Reply, Stop};
use serde_json::{Value, json};

use super::assemble::{Holds, assemble};
use super::gemini::field;
use super::{Inbound, dialect, event_text};
use crate::provider::Protocol;
use crate::wire::{items, merge, text_of};

/// Takes out of a reply's text what must not reach the app.
pub trait TextFilter {
    /// How much of the start of a growing text can be judged without what may follow.
    fn settled(&self, text: &str) -> usize;

    /// `None` if it can stay as it is.
    fn cleaned(&self, text: &str) -> Option<String>;
}

impl Inbound {
    /// Whether it asks for a stream.
    pub fn streams(&self) -> bool {
        self.route.streams
    }

    /// A field that asks for a reply that cannot be read as one turn, here and now.
    pub fn unreadable_field(&self) -> Option<&'static str> {
        let several = |count: &Value| count.as_u64().is_some_and(|count| count > 1);
        let config = &self.body["generationConfig"];
        let calling = field(&self.body["toolConfig"], "functionCallingConfig");
        let fields = [
            ("streamFunctionCallArguments", *field(calling, "streamFunctionCallArguments") == true),
            ("n", several(&self.body["n"])),
            ("candidateCount", several(field(config, "candidateCount"))),
            ("background", self.body["background"] == true),
        ];
        fields.into_iter().find(|(_, is_set)| *is_set).map(|(name, _)| name)
    }

    /// The turn in a whole response to this request. `None` if the app might read other calls in it than we do.
    pub fn reply_in(&self, response: &Value) -> Option<Reply> {
        let (raw, entries) = match self.route.protocol {
            Protocol::Chat => (&response["choices"][0]["message"], None),
            Protocol::Responses => (&response["output"], Some(items(&response["output"]).to_vec())),
            Protocol::Anthropic => {
                (&response["content"], Some(vec![json!({"role": "assistant", "content": response["content"]})]))
            }
            Protocol::Gemini => (&response["candidates"][0]["content"], None),
        };
        let mut turns = Vec::new();
        for entry in entries.unwrap_or_else(|| vec![super::with(raw, json!({"role": "assistant"}))]) {
            self.dialect().read_entry(&entry, &mut turns);
        }
        let (stop, metering) = (Stop::Answered, ModelCall::default());
        let mut reply = Reply { text: String::new(), calls: Vec::new(), stop, raw: raw.clone(), metering };
        for turn in turns {
            if let Message::Assistant { text, calls, .. } = turn {
                reply.text += &text;
                reply.calls.extend(calls);
            }
        }
        self.read_calls(&mut reply);
        let has_more = ["choices", "candidates"].iter().any(|turns| items(&response[turns]).len() > 1);
        (reply.stop == Stop::Answered && !has_more && !repeats_an_argument(raw)).then_some(reply)
    }

    /// The path and the body that go on with `turns`, and ask for a whole response.
    pub fn continued(&self, path: &str, turns: &[Message]) -> (String, Value) {
        let mut body = self.body.clone();
        self.append_to(&mut body, turns);
        merge(&mut body, json!({"stream": null, "stream_options": null}));
        if self.forced_tool().is_some() {
            self.dialect().clear_tool_choice(&mut body);
        }
        let path =
            path.replace(":streamGenerateContent", ":generateContent").replace(":streamRawPredict", ":rawPredict");
        (path.replace("alt=sse", ""), body)
    }

    /// A whole response that is `text` alone.
    pub fn response_saying(&self, text: &str) -> Value {
        let metering = ModelCall { model: self.model().to_owned(), ..ModelCall::default() };
        let reply =
            Reply { text: text.to_owned(), calls: Vec::new(), stop: Stop::Answered, raw: Value::Null, metering };
        self.dialect().response(self, &reply, None, "refused")
    }
}

/// Whether the text of a call's arguments has one key twice. Parsers differ on which of the two counts.
fn repeats_an_argument(turn: &Value) -> bool {
    fn keys(json: &str) -> usize {
        let unescaped = json.replace(r"\\", "").replace(r#"\""#, "");
        unescaped.split('"').step_by(2).map(|between| between.matches(':').count()).sum()
    }
    match turn {
        Value::Array(items) => items.iter().any(repeats_an_argument),
        Value::Object(fields) => fields.iter().any(|(name, value)| match value {
            Value::String(text) if name == "arguments" => {
                serde_json::from_str::<Value>(text).is_ok_and(|parsed| keys(&parsed.to_string()) != keys(text))
            }
            _ => repeats_an_argument(value),
        }),
        _ => false,
    }
}

/// Cleans all the texts that an app would show. Says whether any has changed.
pub fn clean_texts(value: &mut Value, filter: &impl TextFilter) -> bool {
    let mut is_changed = false;
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| is_changed |= clean_texts(item, filter)),
        // Thinking is signed.
        Value::Object(fields) if fields.get("thought").is_none_or(|it| *it != true) => {
            for (name, field) in fields {
                is_changed |= match (name.as_str(), field) {
                    ("text" | "content" | "output_text" | "refusal", Value::String(text)) => {
                        filter.cleaned(text).map(|clean| *text = clean).is_some()
                    }
                    ("input" | "args" | "arguments" | "instructions" | "tools" | "summary", _) => false,
                    (_, field) => clean_texts(field, filter),
                };
            }
        }
        _ => {}
    }
    is_changed
}

/// Adds the tokens of a response that the app never got to those of the one that it gets.
pub fn add_usage(response: &mut Value, earlier: &Value) {
    fn add(total: &mut Value, more: &Value) {
        match (total.as_u64().zip(more.as_u64()), total) {
            (Some((one, other)), total) => *total = one.saturating_add(other).into(),
            (None, Value::Object(fields)) => fields.iter_mut().for_each(|(name, total)| add(total, &more[name])),
            _ => {}
        }
    }
    for field in ["usage", "usageMetadata"] {
        response.get_mut(field).into_iter().for_each(|total| add(total, &earlier[field]));
    }
}

/// A streamed response. Text goes on as it comes, and all from the first call on waits for the end.
pub struct PassingStream {
    protocol: Protocol,
    whole: Value,
    /// Where events have no place in a list of blocks, the response without what has gone on.
    rest: Value,
    is_holding: bool,
    has_ended: bool,
    has_sent: bool,
    sent_blocks: usize,
    /// Events that go on only if text follows them.
    deferred: Vec<Value>,
    /// The last event with text, the place of that, and the text that the filter cannot judge yet.
    unsettled: Option<(Value, &'static str, String)>,
}

impl PassingStream {
    /// For the response to `inbound`.
    pub fn new(inbound: &Inbound) -> Self {
        Self {
            protocol: inbound.route.protocol,
            whole: json!({}),
            rest: json!({}),
            is_holding: false,
            has_ended: false,
            has_sent: false,
            sent_blocks: 0,
            deferred: Vec::new(),
            unsettled: None,
        }
    }

    /// Takes the data of an event, and gives what can be sent now. An error is the provider's, in the form to send.
    pub fn push(&mut self, data: &str, filter: &impl TextFilter) -> Result<String, String> {
        let mut event: Value = serde_json::from_str(data).ok().filter(Value::is_object).unwrap_or_else(|| data.into());
        if event["type"] == "error" || event["error"].is_object() {
            return Err(event_text(&event));
        }
        let holds = assemble(self.protocol, &mut self.whole, &event);
        self.has_ended |= holds == Holds::End;
        if !self.is_holding && matches!(holds, Holds::Call | Holds::End) {
            self.is_holding = true;
            // The text may go on in an event that is held.
            if let Some(unsettled) = self.take_unsettled() {
                assemble(self.protocol, &mut self.rest, &unsettled);
            }
        }
        let mut events = Vec::new();
        match holds {
            _ if event["type"] == "ping" => return Ok(event_text(&event)),
            _ if self.is_holding && self.blocks().is_none() => _ = assemble(self.protocol, &mut self.rest, &event),
            _ if self.is_holding || !event.is_object() => {}
            Holds::BoundReasoning => self.deferred.push(event),
            Holds::Text(place) => {
                let mut text = self.unsettled.take().map(|(.., text)| text).unwrap_or_default();
                text += text_of(event.pointer(place).unwrap_or(&Value::Null));
                let later = text.split_off(filter.settled(&text));
                self.unsettled = Some((event.clone(), place, later));
                if let Some(delta) = event.pointer_mut(place).filter(|_| !text.is_empty()) {
                    *delta = filter.cleaned(&text).unwrap_or(text).into();
                    events.push(event);
                }
            }
            _ => {
                if holds == Holds::BlockEnd
                    && let Some((.., text)) = &mut self.unsettled
                {
                    filter.cleaned(text).into_iter().for_each(|clean| *text = clean);
                    events.extend(self.take_unsettled());
                }
                clean_texts(&mut event, filter);
                events.push(event);
            }
        }
        if events.is_empty() {
            return Ok(String::new());
        }
        let events: Vec<Value> = self.deferred.drain(..).chain(events).collect();
        let index = self.blocks().and_then(|(_, index)| events.last()?[index].as_u64());
        (self.has_sent, self.sent_blocks) = (true, index.map_or(self.sent_blocks, |index| index as usize + 1));
        Ok(events.iter().map(event_text).collect())
    }

    /// The whole response. `None` if the stream broke off.
    pub fn response(&self) -> Option<&Value> {
        Some(&self.whole).filter(|_| self.has_ended)
    }

    /// The remaining events: those that were held, or else those of `replacement`.
    pub fn finish(&mut self, replacement: Option<Value>, filter: &impl TextFilter) -> String {
        let body = json!({"stream_options": {"include_usage": self.whole["usage"].is_object()}});
        let mut responses = match (self.blocks(), replacement) {
            (Some((field, _)), Some(mut response)) => {
                let sent = items(&self.whole[field]).iter().take(self.sent_blocks);
                response[field] = sent.chain(items(&response[field])).cloned().collect();
                merge(&mut response, json!({"id": self.whole["id"]}));
                vec![response]
            }
            (Some(_), None) => vec![self.whole.take()],
            (None, Some(response)) => vec![self.held_text(), response],
            (None, None) => vec![self.rest.take()],
        };
        let mut events = Vec::new();
        let last = responses.len() - 1;
        for (at, response) in responses.iter_mut().enumerate().filter(|(_, response)| response.is_object()) {
            clean_texts(response, filter);
            let all = dialect(self.protocol).events(response.take(), &body);
            events.extend(all.into_iter().take(if at == last { usize::MAX } else { 1 }));
        }
        if let Some((_, index)) = self.blocks() {
            events.drain(..usize::from(self.has_sent));
            events.retain(|event| event[index].as_u64().is_none_or(|index| index as usize >= self.sent_blocks));
        }
        // Clients join the pieces of every field, also of the role.
        for event in events.iter_mut().skip(usize::from(!self.has_sent)) {
            event.pointer_mut("/choices/0/delta").into_iter().for_each(|delta| merge(delta, json!({"role": null})));
        }
        events.iter().map(event_text).collect()
    }

    /// An event that tells the app why its stream ends here.
    pub fn error(&self, message: &str) -> String {
        let mut error = Inbound::rejection("guard_failed", message);
        if self.protocol == Protocol::Gemini {
            error["error"]["code"] = 502.into();
        }
        // Only the protocols with blocks name their events.
        merge(&mut error, json!({"type": self.blocks().map(|_| "error")}));
        event_text(&error)
    }

    /// The list of blocks in a response, and the field by which an event names one.
    fn blocks(&self) -> Option<(&'static str, &'static str)> {
        match self.protocol {
            Protocol::Responses => Some(("output", "output_index")),
            Protocol::Anthropic => Some(("content", "index")),
            Protocol::Chat | Protocol::Gemini => None,
        }
    }

    fn take_unsettled(&mut self) -> Option<Value> {
        let (mut event, place, text) = self.unsettled.take().filter(|(.., text)| !text.is_empty())?;
        *event.pointer_mut(place)? = text.into();
        Some(event)
    }

    /// A response with the end of the text that came before the calls, so that no sentence stays cut off.
    fn held_text(&self) -> Value {
        let (content, part) =
            (&self.rest["choices"][0]["message"]["content"], &self.rest["candidates"][0]["content"]["parts"][0]);
        match (content.as_str(), part["text"].as_str().filter(|_| part["thought"] != true)) {
            (Some(text), _) if !text.is_empty() => super::with(
                &self.rest,
                json!({"choices": [{"message": {"role": "assistant", "content": format!("{text}\n\n")}}]}),
            ),
            (_, Some(text)) => {
                json!({"candidates": [{"content": {"role": "model", "parts": [{"text": format!("{text}\n\n")}]}}]})
            }
            _ => Value::Null,
        }
    }
}
