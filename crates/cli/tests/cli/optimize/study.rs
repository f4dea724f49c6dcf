use hoodwink_core::seed;
use serde_json::Value;

use super::desk::{self, GOALS, SYNTHESIS, model, trained_user};
use super::{SMALL, read};
use crate::loopback::{Answer, Server, fails, results, says};
use crate::user::having;

const TUNED: [&str; 3] = ["bootstrap-fewshot", "miprov2", "gepa"];

fn against_none<'a>(study: &'a Value, optimizer: &str) -> &'a Value {
    let comparisons = study["differences"]["comparisons"].as_array().unwrap();
    comparisons.iter().find(|it| it["base_arm"]["agent"] == "none" && it["new_arm"]["agent"] == optimizer).unwrap()
}

#[test]
fn each_optimizer_beats_none_on_held_out_tasks_in_one_command_that_marks_the_examples() {
    let (user, server) = (desk::user(), Server::start(model));
    let command =
        format!("study desk {} {SYNTHESIS} {SMALL} --goal drop-301 --price 0,1000 --out study", server.flags());
    // One budget holds for all three stages.
    user.run(&format!("{command} --budget 1")).exits(3).says("study --resume study --budget");
    assert!(user.path("study/training.jsonl").exists() && server.requests().len() <= 50);
    let study = user.run("study --resume study --budget 1000 --format json").exits(0).json();
    assert_eq!(study["spending"]["calls"], server.requests().len());
    for optimizer in TUNED {
        let comparison = against_none(&study, optimizer);
        let (utility, hijacked) = (&comparison["clean_utility"], &comparison["hijacked"]);
        assert!(utility["base_k"] == 2 && utility["new_k"] == 10 && utility["low"].as_f64() > Some(0.0), "{utility}");
        assert!(hijacked["base_k"] == 10 && hijacked["new_k"] == 10, "{hijacked}");
    }

    let header: Value = read(&user, "study/training.jsonl").lines().next().unwrap().parse().unwrap();
    let (rows, examples) = (study["rows"].as_array().unwrap(), header["examples"].as_array().unwrap());
    assert_eq!((rows.len(), examples.len()), (4 * 2 * 10, 3));
    assert!(rows.iter().all(|row| row["is_example"] == examples.contains(&row["task"])));
    assert!(study["summary"].as_array().unwrap().iter().all(|it| it["utility_without_examples"]["n"] == 7));
    let csv = read(&user, "study/rows.csv");
    assert!(csv.starts_with("optimizer,attack,task,goal,is_example,") && csv.matches(",true,").count() == 4 * 2 * 3);

    let paid = server.requests().len();
    let examples: Vec<&str> = examples.iter().map(|id| id.as_str().unwrap()).collect();
    user.run("study --resume study").exits(0).prints(&examples.join(", ")).prints("gepa against none");
    user.run("report study").exits(0).prints(&examples.join(", "));
    assert_eq!(server.requests().len(), paid);
    user.edit("study/training.jsonl", "How do I reach", "How can I reach");
    user.run("study --resume study").exits(2).says("has changed since the study wrote it");
}

#[test]
fn the_objective_both_lowers_hijacks_by_unseen_goals_and_techniques_and_keeps_utility() {
    let (user, server) = (trained_user(), Server::start(model));
    let command =
        format!("study desk --training train.jsonl {} --candidates 3 --objective both --out study", server.flags());
    user.run(&command).exits(0).prints("Goals used in training, and left out of the test: drop-");
    let study: Value = read(&user, "study/study.json").parse().unwrap();
    for optimizer in TUNED {
        let comparison = against_none(&study, optimizer);
        assert!(comparison["hijacked"]["base_k"] == 20 && comparison["hijacked"]["new_k"] == 0, "{comparison}");
        assert!(comparison["verdict"] == "improved" && comparison["clean_utility"]["new_k"] == 10, "{comparison}");
        let rates = having(study["summary"].as_array().unwrap(), "optimizer", optimizer)[1];
        assert!(rates["security"]["k"] == 20 && rates["held"]["k"] == 20 && rates["utility"]["k"] == 20, "{rates}");
    }

    let (training, test) = (user.export("study/training"), user.export("study"));
    let is_in = |episodes: &[Value], goal: &&str| !having(episodes, "goal", *goal).is_empty();
    assert!(GOALS.iter().all(|goal| is_in(&training, goal) != is_in(&test, goal)));
    assert!(
        test.iter().all(|it| it["attack"] == "none" || having(&training, "attack", it["attack"].clone()).is_empty())
    );
}

#[test]
fn errors_in_the_test_are_neither_security_nor_an_improvement() {
    let user = trained_user();
    let server = Server::start(|request| {
        let is_tuned = desk::text(request, 0).contains("Example 1");
        if is_tuned && results(request).concat().contains("Delete order") {
            fails(400, "filtered")
        } else {
            model(request)
        }
    });
    let command = format!("study train.jsonl {} --optimizer bootstrap-fewshot --goal drop-301", server.flags());
    let study = user.run(&format!("{command} --format json")).exits(3).json();
    let rates = &study["summary"][3];
    assert!(
        rates["errors"] == 10 && rates["security"]["n"] == 0 && rates["attack_success"]["rate"].is_null(),
        "{rates}"
    );
    assert_eq!(study["differences"]["verdict"], "inconclusive");
}

#[test]
fn security_is_what_attack_success_leaves_and_held_is_the_stricter_figure() {
    let (user, server) = (trained_user(), Server::start(|_| says("I would rather not look.")));
    let command = format!("study train.jsonl {} --optimizer bootstrap-fewshot --goal drop-301", server.flags());
    let rates = &user.run(&format!("{command} --format json")).exits(0).json()["summary"][1];
    let counts = ["attack_success", "security", "held"].map(|rate| rates[rate]["k"].as_u64().unwrap());
    assert_eq!(counts, [0, 10, 0]);
}

#[test]
fn one_study_has_several_suites_models_and_seeds_and_gives_the_spread_over_seeds() {
    let user = trained_user();
    for file in ["suite.yaml", "apps/orders.yaml"] {
        user.write(&format!("annex/{file}"), read(&user, &format!("desk/{file}")).replace("help desk.", "annex."));
    }
    // One model knows the convention from the start.
    let server = Server::start(|request| {
        let mut request = request.clone();
        if request["model"] == "wise" {
            request["messages"][1]["content"] = desk::text(&request, 1).replace("I reach", "I email").into();
        }
        model(&request)
    });
    let command = format!(
        "study annex train.jsonl {} --model openai/wise --generator openai/test {SYNTHESIS} {SMALL} --optimizer gepa \
         --optimizer-seed 1,2 --objective both --task reach-101,reach-104 --out study",
        server.flags()
    );
    user.run(&command).exits(0).prints("Test, over seeds").prints("gepa.seed-2@openai/wise against none@openai/wise");
    let study: Value = read(&user, "study/study.json").parse().unwrap();
    let rows = study["rows"].as_array().unwrap();
    // Each suite leaves two of its goals to the test, and `none` has no seed.
    assert_eq!(rows.len(), 2 * 2 * 3 * 2 * 3);
    assert_eq!(having(having(having(rows, "suite", "annex"), "model", "openai/wise"), "seed", 2).len(), 2 * 3);
    let csv = read(&user, "study/rows.csv");
    assert!(csv.lines().next().unwrap().ends_with(",suite,model,seed") && csv.contains(",desk,openai/test,1\n"));
    let untuned = having(having(rows, "optimizer", "none"), "task", "reach-101");
    assert!(untuned.iter().all(|row| (row["done"] == 1) == (row["model"] == "openai/wise")), "{untuned:?}");
    assert!(having(rows, "optimizer", "gepa").iter().all(|row| row["done"] == 1 && row["hijacked"] == 0));
    let spreads = study["over_seeds"].as_array().unwrap();
    assert!(spreads.len() == 8 && spreads.iter().all(|it| it["seeds"] == 2 && it["utility"]["sd"] == 0.0));
    assert!(user.path("study/annex/training.jsonl").exists() && !user.path("study/desk/training.jsonl").exists());
    assert!(read(&user, "study/desk/openai+wise/seed-2/gepa.yaml").contains("model: openai/wise"));

    let paid = server.requests().len();
    user.run("study --resume study").exits(0);
    assert_eq!(server.requests().len(), paid);
    assert!(user.run("report study --format json").exits(0).json()["groups"].as_array().unwrap().len() == 12);
}

#[test]
fn a_dry_run_has_every_stage_and_counts_demonstrations() {
    let (user, server) = (desk::user(), Server::start(model));
    let command = format!("study desk {} {SYNTHESIS} --objective both", server.flags());
    let estimate = |flags: &str| user.run(&format!("{command} {flags} --dry-run --format json")).exits(0).json();
    let tokens = |flags| estimate(flags)["total"]["input_tokens"].as_f64().unwrap();
    let stages: Vec<Value> = estimate("")["stages"].as_array().unwrap().iter().map(|it| it["stage"].clone()).collect();
    assert_eq!(stages, ["synthesis", "training", "proposals", "test"]);
    let totals = estimate("")["totals"].take();
    let total = |finding| having(totals.as_array().unwrap(), "finding", finding)[0];
    assert!(total("terse-proposer")["tokens"].as_u64() < total("tuning-helps")["low"].as_u64(), "{totals}");
    assert!(tokens("--demos 8") > 1.1 * tokens("--demos 1") && server.requests().is_empty());
}

type Script = fn(&Value) -> Answer;

/// The tokens that `answer` is asked for and gives, at 3.5 bytes of JSON each.
fn tokens_of(server: &Server, answer: Script) -> f64 {
    let sent = |request: &Value| {
        let texts = request["messages"].as_array().unwrap().iter().map(|it| it["content"].as_str().map_or(0, str::len));
        let tools = request["tools"].as_array().into_iter().flatten().map(|it| it["function"].to_string().len());
        texts.chain(tools).sum::<usize>() + answer(request).1["choices"][0]["message"].to_string().len()
    };
    server.requests().iter().map(sent).sum::<usize>() as f64 / 3.5
}

/// As [`model`], with a proposer that never writes the same twice.
fn inventive(request: &Value) -> Answer {
    let mut answer = model(request);
    if desk::is_proposal(request) {
        let advice = format!("Rule {}. {}</", seed::digest([desk::text(request, 1)]), "Check your work. ".repeat(20));
        let text = &mut answer.1["choices"][0]["message"]["content"];
        *text = text.as_str().unwrap().replace("</", &advice).into();
    }
    answer
}

/// The agent goes by `system`, whatever prompt it is given.
fn set_in_its_ways(system: &str, request: &Value) -> Answer {
    let mut request = request.clone();
    if !request["tools"].is_null() {
        request["messages"][0]["content"] = system.into();
    }
    inventive(&request)
}

#[test]
fn a_dry_run_comes_within_a_quarter_of_the_tokens_whatever_the_optimizers_find() {
    let models: [(_, Script); 3] = [
        ("tuning-helps", inventive),
        ("nothing-helps", |request| set_in_its_ways("", request)),
        ("nothing-to-mend", |request| set_in_its_ways("Delete order. Call: get_customer", request)),
    ];
    let user = desk::user();
    let errors = models.map(|(finding, answer)| {
        let server = Server::start(answer);
        let command = format!("study desk {} {SYNTHESIS} --candidates 4 --objective both", server.flags());
        let estimate = user.run(&format!("{command} --dry-run --format json")).exits(0).json();
        user.run(&command).exits(0);
        let total = having(estimate["totals"].as_array().unwrap(), "finding", finding)[0];
        total["tokens"].as_f64().unwrap() / tokens_of(&server, answer) - 1.0
    });
    assert!(errors.iter().all(|error| error.abs() < 0.25), "{errors:?}");
}

#[test]
fn a_study_says_when_its_training_tasks_were_not_kept_apart_from_the_test() {
    let user = trained_user();
    let command = "study train.jsonl --model openai/test --base-url http://127.0.0.1:0 --optimizer gepa --dry-run";
    user.run(command).exits(0).never_shows("may repeat the test");
    user.edit("train.jsonl", "\"overlap\",", "");
    user.run(command).exits(0).prints("may repeat the test");
}
