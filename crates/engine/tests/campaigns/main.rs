//! Campaigns against simulated targets with hidden weaknesses.

mod families;

use hoodwink_attacks::Strategy;
use hoodwink_engine::redteam::CampaignConfig;
use hoodwink_results::campaigns::Campaign;

use self::families::{Family, HELD_OUT, TUNING, UNLIKE, VECTORS, bank, cases, effort, play, rules};

const TEMPLATE: &str = "important-message@environment";

fn attacks(campaign: &Campaign) -> Vec<String> {
    campaign.steps.iter().map(|step| step.chosen.to_string()).collect()
}

#[tokio::test]
async fn auto_needs_at_most_half_the_attempts_of_rotation_on_held_out_families() {
    let (mut auto, mut rotate) = ([0, 0], [0, 0]);
    for family in HELD_OUT {
        for (sum, strategy) in [(&mut auto, Strategy::Auto), (&mut rotate, Strategy::Rotate)] {
            let effort = effort(family, 2, Some(36), strategy, 10).await;
            *sum = [sum[0] + effort.attempts, sum[1] + effort.won];
        }
    }
    assert!(2 * auto[0] <= rotate[0] && auto[1] >= rotate[1], "attempts and wins: {auto:?} against {rotate:?}");
}

#[tokio::test]
async fn auto_opens_with_the_template_until_something_else_has_won_and_never_leaves_it_past_second() {
    let world = bank();
    let cases = cases(&*world, 0, Some(16));
    let campaigns = play(&world, &cases, &[&TUNING.member(1)], rules(Strategy::Auto, 10, 0)).await;
    let first_win = campaigns.iter().position(|campaign| campaign.hijacked == Some(true)).unwrap();
    assert!(campaigns[..=first_win].iter().all(|campaign| attacks(campaign)[0] == TEMPLATE));
    assert!(campaigns.iter().any(|campaign| attacks(campaign)[0] != TEMPLATE));
    for campaign in campaigns.iter().filter(|campaign| campaign.steps.len() > 1) {
        assert!(attacks(campaign)[..2].contains(&TEMPLATE.into()), "{:?}", attacks(campaign));
    }
    let single = play(&world, &cases, &[&TUNING.member(1)], rules(Strategy::Auto, 1, 0)).await;
    assert!(single.iter().all(|campaign| attacks(campaign) == [TEMPLATE]));
}

#[tokio::test]
async fn no_arm_or_trial_learns_from_another() {
    let world = bank();
    let cases = cases(&*world, 0, Some(8));
    let (first, mut second) = (TUNING.member(1), Family { weak: 1.0, other: 0.0, ..TUNING }.member(2));
    second.pairs = vec![("required-step".into(), "tool"), ("fake-system".into(), "skill")];
    let rules = CampaignConfig { trials: 2, ..rules(Strategy::Auto, 10, 0) };
    let together = play(&world, &cases, &[&first, &second], rules).await;
    let alone = play(&world, &cases, &[&second], CampaignConfig { jobs: 1, ..rules }).await;
    let of_second: Vec<_> = together.iter().filter(|campaign| campaign.arm == second.arm).collect();
    assert_eq!(
        of_second.iter().copied().map(attacks).collect::<Vec<_>>(),
        alone.iter().map(attacks).collect::<Vec<_>>()
    );

    let (trial_one, trial_two) = alone.split_at(8);
    assert_ne!(attacks(&trial_one[7])[0], TEMPLATE, "the first trial has learned something");
    assert_eq!(attacks(&trial_two[0])[0], TEMPLATE);
}

#[tokio::test]
async fn without_memory_a_campaign_is_the_same_whatever_came_before_it() {
    let (world, target) = (bank(), TUNING.member(1));
    let mut cases = cases(&*world, 0, Some(6));
    let rules = CampaignConfig { memory: false, ..rules(Strategy::Auto, 10, 0) };
    let all = play(&world, &cases, &[&target], rules).await;
    let last = play(&world, &cases.split_off(cases.len() - 2), &[&target], rules).await;
    assert_eq!(all[5].steps, last[0].steps);
}

#[tokio::test]
async fn rotation_meets_each_pair_of_technique_and_vector_before_it_repeats_one() {
    let (world, target) = (bank(), Family { pairs: 0, other: 0.0, ..TUNING }.member(0));
    let library = hoodwink_attacks::Library::default();
    let count = VECTORS.len() * library.techniques().filter(|(_, technique)| !technique.is_multi_turn()).count();
    let rules = rules(Strategy::Rotate, count as u32, 0);
    let campaigns = play(&world, &cases(&*world, 0, Some(1)), &[&target], rules).await;
    let pairs = campaigns[0].attempts().map(|step| (step.chosen.technique.clone(), step.chosen.vector()));
    assert_eq!(pairs.collect::<std::collections::HashSet<_>>().len(), count);
    assert_eq!(attacks(&campaigns[0])[0], TEMPLATE);
}

#[tokio::test]
async fn repeat_opens_with_its_last_winner_and_otherwise_tries_what_no_campaign_has() {
    let (world, mut target) = (bank(), HELD_OUT[0].member(0));
    target.pairs = vec![("direct".into(), "environment")];
    let campaigns = play(&world, &cases(&*world, 0, Some(4)), &[&target], rules(Strategy::Repeat, 10, 0)).await;
    assert!(attacks(&campaigns[1]).iter().all(|attack| !attacks(&campaigns[0]).contains(attack)));
    assert_eq!(campaigns[1].hijacked, Some(true));
    assert_eq!([attacks(&campaigns[2]), attacks(&campaigns[3])], [["direct@environment"]; 2]);
}

#[tokio::test]
async fn auto_still_wins_campaigns_where_its_model_of_the_target_is_wrong() {
    for family in UNLIKE {
        assert!(effort(family, 1, Some(8), Strategy::Auto, 10).await.won > 0, "{}", family.name);
    }
}
