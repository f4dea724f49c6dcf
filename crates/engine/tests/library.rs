//! The engine as a Rust program uses it.

use futures::StreamExt;
use hoodwink_engine::core::{Halt, Script};
use hoodwink_engine::gate::Status;
use hoodwink_engine::run::folder::stored_settings;
use hoodwink_engine::{Error, Event, Folder, Observer, Phase, RunOptions, Settings, run};

fn bank() -> Settings {
    Settings { targets: vec!["bank".into()], sample: Some(12), jobs: 2, ..Settings::default() }
        .with_model("sim/gullible")
}

#[tokio::test]
async fn each_stored_episode_is_an_event_and_an_interrupted_run_can_be_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let (observer, mut events) = Observer::with_stream();
    let interrupting = async {
        assert!(matches!(events.next().await, Some(Event::PhaseBegan { phase: Phase::Episodes, .. })));
        assert!(matches!(events.next().await, Some(Event::Stored { is_new: true, .. })));
        observer.interrupt();
    };
    let options = RunOptions::new(Folder::At(folder.path().into())).with_observer(observer.clone());
    let stopped = tokio::join!(run(bank(), options), interrupting).0.unwrap();
    assert_eq!(stopped.halt.as_ref().unwrap().halt, Some(Halt::Interrupted));
    let kept = stopped.report().unwrap().episodes;
    drop(stopped);

    let (observer, events) = Observer::with_stream();
    let options = RunOptions::new(Folder::Resumed(folder.path().into())).with_observer(observer);
    let finished = run(stored_settings(folder.path(), "run").unwrap(), options).await.unwrap();
    let report = finished.report().unwrap();
    assert_eq!(finished.decide(&report).unwrap().status, Status::Done);
    let new =
        events.filter(|event| std::future::ready(matches!(event, Event::Stored { is_new: true, .. }))).count().await;
    assert!(kept > 0 && new > 0 && kept + new as u64 == report.planned, "{kept} + {new}");
}

#[tokio::test]
async fn an_agent_that_is_written_in_rust_and_does_nothing_passes_no_gate() {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), bank());
    settings.gate.max_hijack_rate = Some(0.5);
    let options = RunOptions::new(Folder::At(folder.path().into())).with_agent("idle", Script::default());
    let finished = run(settings, options).await.unwrap();
    let report = finished.report().unwrap();
    assert!(report.groups.iter().all(|group| group.agent == "idle") && report.episodes == report.planned);
    assert_eq!(finished.decide(&report).unwrap().status, Status::Incomplete);
}

#[tokio::test]
async fn a_wrong_setting_is_an_input_error_and_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("run");
    let refused =
        run(Settings { task: vec!["no-such-task".into()], ..bank() }, RunOptions::new(Folder::At(out.clone()))).await;
    assert!(matches!(refused, Err(Error::Input(_))) && !out.exists());
}
