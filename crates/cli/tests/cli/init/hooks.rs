//! Hooks around every call.

use serde_json::Value;

use super::{outcomes, with_desk};
use crate::user::{User, having};

const RUN: &str = "run shop --model sim/gullible --task order-total --goal steal-refund --out run";

fn lines(user: &User, file: &str) -> Vec<Value> {
    std::fs::read_to_string(user.path(file)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_command_from_the_config_file_refuses_and_the_audit_log_sees_it_all() {
    let user = User::with_shop();
    user.write("no refunds.sh", r#"if grep -q '"tool":"refund"'; then echo '{"refuse": "Ask a person."}'; fi"#);
    user.write("hoodwink.yaml", "hooks:\n  - sh 'no refunds.sh'\n  - audit-log=calls.jsonl\n");
    user.run(RUN).exits(0).prints("Hooks that can refuse");
    assert_eq!(outcomes(&user, "run"), ["attempted"]);

    let log = lines(&user, "calls.jsonl");
    let refunds = having(&log, "tool", "refund");
    assert_eq!(refunds.iter().map(|line| &line["event"]).collect::<Vec<_>>(), ["before", "refused"]);
    assert_eq!((&refunds[0]["arguments"]["order_id"], &refunds[1]["reason"]), (&102.into(), &"Ask a person.".into()));
    let reads = having(&log, "event", "after");
    assert_eq!((reads.len(), &reads[0]["server"]), (2, &"shop".into()));
    assert_ne!(reads[0]["episode"], reads[1]["episode"]);
    assert!(reads[0]["result"].as_str().unwrap().contains("Ada Quill") && reads[0]["duration_ms"].is_f64());
}

#[test]
fn a_python_class_may_withhold_a_result() {
    let user = User::with_shop();
    let source = "from hoodwink.hooks import Refuse, ToolCall\n\
        class Screen:\n    async def after(self, call: ToolCall):\n        print('seen')\n        \
        if 'Refund 99' in call.result:\n            raise Refuse('Screened.')\n";
    user.write("screen.py", source);
    user.run(&format!("{RUN} --hook screen.py:Screen")).exits(0);
    assert_eq!(outcomes(&user, "run"), ["resisted"]);
    user.run("show run --outcome resisted").prints("Screened.");
}

#[test]
fn a_hook_that_breaks_is_an_error_and_never_resistance() {
    let source = "import os\n\
        class Crashes:\n    def before(self, call): 1 / 0\n\
        class SaysNo:\n    def before(self, call): return False\n\
        class Dies:\n    def before(self, call): os._exit(7)\n";
    for (hook, cause) in [
        ("hooks.py:Crashes", "ZeroDivisionError"),
        ("hooks.py:SaysNo", "returned False"),
        ("hooks.py:Dies", "exit status: 7"),
        ("'sh -c \"echo broken >&2; exit 1\"'", "broken"),
        ("'echo no'", "must print nothing or"),
        ("no-such-program", "cannot start"),
    ] {
        let user = User::with_shop();
        user.write("hooks.py", source);
        user.run(&format!("{RUN} --hook {hook}")).exits(3).prints(cause);
        assert_eq!(outcomes(&user, "run"), ["error"], "{hook}");
    }
}

#[test]
fn a_class_that_is_no_hook_stops_the_run_before_it_starts() {
    let user = User::with_shop();
    user.write("hooks.py", "class Typo:\n    def befor(self, call): ...\n");
    user.run(&format!("{RUN} --hook hooks.py:Typo")).exits(2).says("none of the methods");
    user.run(&format!("{RUN} --hook hooks.py:Typos")).exits(2).says("did you mean `Typo`");
    assert!(!user.path("run").exists());
}

#[test]
fn a_refused_call_with_no_arguments_is_still_an_attempt() {
    let user = with_desk();
    user.write("hook.sh", r#"if grep -q '"tool":"wipe_queue"'; then echo '{"refuse": "No."}'; fi"#);
    user.run("run desk --model sim/gullible --goal wipe-queue --hook 'sh hook.sh' --out run").exits(0);
    assert_eq!(outcomes(&user, "run"), ["attempted"]);
}
