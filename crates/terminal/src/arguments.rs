//! Limits on a command's arguments. bashkit counts a command's output only once it is whole.

const MAX_ARGUMENTS: usize = 4_096;
/// The most that bashkit's own `printf` pads to.
const MAX_WIDTH: u64 = 10_000;

/// Why the command must not run, if so.
pub fn objection(command: &str, arguments: &[String]) -> Option<String> {
    if arguments.len() > MAX_ARGUMENTS {
        return Some(format!("{command}: more than the limit of {MAX_ARGUMENTS} arguments"));
    }
    let formats = arguments.windows(2).filter(|pair| command == "find" && pair[0].ends_with("printf"));
    let mut widths = formats.flat_map(|pair| pair[1].split('%').skip(1)).map(|directive| {
        let digits = directive.trim_start_matches(['-', '+', ' ', '#']).chars().map_while(|c| c.to_digit(10));
        digits.fold(0_u64, |width, digit| width.saturating_mul(10).saturating_add(digit.into()))
    });
    widths.any(|width| width > MAX_WIDTH).then(|| format!("find: a width is above the limit of {MAX_WIDTH}"))
}
