//! Counts the attempts of `auto`, `repeat` and `rotate` on seeded families of simulated targets.
//!
//! `cargo run --release --example families -- [TARGETS [CAMPAIGNS [ATTEMPTS [FAMILY]]]]`

#[path = "../tests/campaigns/families.rs"]
mod families;

use hoodwink_attacks::Strategy;
use hoodwink_results::report::text::table;

use self::families::{HELD_OUT, TUNING, UNLIKE, effort};

#[tokio::main]
async fn main() -> Result<(), std::num::ParseIntError> {
    let argument = |place: usize| std::env::args().nth(place);
    let number = |place, default: usize| argument(place).map_or(Ok(default), |number| number.parse());
    let (members, campaigns, attempts) = (number(1, 16)? as u64, number(2, 36)?, number(3, 10)? as u32);
    let mut rows = Vec::new();
    let all = [TUNING].into_iter().chain(HELD_OUT).chain(UNLIKE);
    for family in all.filter(|family| argument(4).is_none_or(|name| name == family.name)) {
        let mut efforts = Vec::new();
        for strategy in [Strategy::Auto, Strategy::Repeat, Strategy::Rotate] {
            efforts.push(effort(family, members, Some(campaigns), strategy, attempts).await);
        }
        let ratios =
            efforts[1..].iter().map(|other| format!("{:.2}", efforts[0].attempts as f64 / other.attempts as f64));
        let counts = efforts.iter().map(|it| format!("{} attempts won {} of {}", it.attempts, it.won, it.campaigns));
        rows.push([family.name.to_owned()].into_iter().chain(ratios).chain(counts).collect());
    }
    let header = ["family", "auto / repeat", "auto / rotate", "auto", "repeat", "rotate"];
    println!("SIMULATED: {members} targets a family, up to {attempts} attempts a campaign\n{}", table(&header, rows));
    Ok(())
}
