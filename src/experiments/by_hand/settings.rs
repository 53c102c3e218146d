use lab::{Kind, Place, Range, Setting, settings};

const ROWS: Range = Range::whole(10, 2000).log();
const GAMES: &[&str] =
    &[Settings::attempts, Settings::locked, Settings::second_attempts, Settings::second_locked];

settings! {
    pub struct Settings {
        validation_rows: usize = Setting::number("Validation rows", ROWS, "40")
            .help("The number of patients on whom each attempt is scored.")
            .resets(&[Self::attempts, Self::locked]),
        second_validation_rows: usize = Setting::number("Validation rows, second game", ROWS, "1000")
            .help("The same for the second game.")
            .resets(&[Self::second_attempts, Self::second_locked]),
        rivals: usize = Setting::number("Rivals", Range::whole(1, 100), "29")
            .help("The number of simulated players on the leaderboard."),
        changes: usize = Setting::number("Changes by each rival", Range::whole(1, 200), "20")
            .help("A rival makes this many random changes, and keeps those that score no worse."),
        attempts: Vec<String> = Setting::new("Your attempts", Kind::Names, "")
            .help(
                "Each attempt is k, followed by a letter from a to l for each measurement that \
                 is on, such as 5abdl. The last one is on show.",
            )
            .place(Place::Nowhere),
        locked: bool = Setting::toggle("Locked in", false)
            .help("Whether the best attempt is final. Until then, no test score is shown.")
            .place(Place::Nowhere),
        second_attempts: Vec<String> = Setting::new("Your attempts, second game", Kind::Names, "")
            .help("The attempts of the second game.")
            .place(Place::Nowhere),
        second_locked: bool = Setting::toggle("Locked in, second game", false)
            .help("Whether the second game's best attempt is final.")
            .place(Place::Nowhere),
        seed: u32 = Setting::seed().resets(GAMES),
    }
}
