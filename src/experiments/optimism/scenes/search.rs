//! One search, step by step: the scores scatter, one wins, and measured again it falls back.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};

use crate::experiments::optimism::one_search::{
    OneSearch, Scored, models_in_words, scale, truth_label,
};
use crate::experiments::optimism::settings::Settings;
use crate::experiments::parts::{new_seed, percent, points};

const NEXT: [&str; 3] = ["Score each model", "Pick the winner", "Test it again"];

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let (noise, step) = (settings.score_noise()?, step.up_to(NEXT.len()));
    let search = OneSearch::new(noise, settings.seed, settings.candidates);
    let winner = search.winner;
    let again = noise.remeasure(winner.truth, settings.seed);
    let place = |model: &Scored| {
        [(model.index + 1) as f64, if step == 0 { model.truth } else { model.measured }]
    };
    let ([x, first], end) = (place(&winner), settings.candidates as f64 + 1.0);
    let (score, second) = (percent(winner.measured), percent(again));

    let losers = search.losers_as(Shape::Dots(search.losers().map(place).collect())).staggered();
    let mut marks = vec![
        Mark::new(Role::Truth, Shape::Horizontal(noise.centre())).strong().key("truth"),
        if step == 3 { losers.faint() } else { losers },
    ];
    let side = if 2.0 * x < end { Anchor::Right } else { Anchor::Left };
    let won = Mark::label(Role::Reported, [x, first], Anchor::Above, format!("winner {score}"))
        .strong()
        .key("winner's score");
    match step {
        0 | 1 => marks.push(
            Mark::new(Role::Neutral, Shape::Dots(vec![[x, first]]))
                .size(0.87)
                .key("model")
                .ids([winner.index]),
        ),
        2 => marks.extend(search.winner_at(Role::Reported, [x, first]).into_iter().chain([won])),
        _ => {
            marks.push(Mark::new(Role::Reported, Shape::Rings(vec![[x, first]])).size(0.7));
            marks.push(Mark::new(Role::Ink, Shape::Arrows(vec![[x, first, x, again]])));
            marks.extend(search.winner_at(Role::Honest, [x, again]));
            marks.extend([
                won,
                Mark::label(Role::Honest, [x, again], side, format!("again {second}")).strong(),
            ]);
        }
    }
    let gap = winner.measured - winner.truth;
    let caption = match step {
        0 => format!(
            "{}. Each dot is one model, at its [true score](truth).",
            models_in_words(noise, settings.candidates)
        ),
        1 if noise.sd() == 0.0 => {
            "Each model is scored once. With no noise, every score is exact.".into()
        }
        1 => format!(
            "Each model is scored once, on a limited number of rows. Chance moves each score up or down, typically by {}.",
            points(noise.sd())
        ),
        2 if gap == 0.0 => {
            format!("[The winner](reported) scores {score}, which is its true score.")
        }
        2 => format!(
            "[The winner](reported) scores {score}. That is {} {} its true score, only by chance.",
            points(gap),
            if gap > 0.0 { "above" } else { "below" }
        ),
        _ if second == score => {
            format!("Tested again [on new rows](honest), the winner scores {second} once more.")
        }
        _ if again < winner.measured => format!(
            "Tested again [on new rows](honest), the same model falls to {second}. Luck does not repeat."
        ),
        _ => format!(
            "Tested again [on new rows](honest), the same model rises to {second}. Try another search."
        ),
    };

    let reach = 3.0 * scale(noise);
    let y = Axis::linear("Score").format(Format::Percent(1)).include(&[
        noise.centre() - reach,
        noise.centre() + reach,
        winner.measured + reach / 6.0,
        again,
    ]);
    let y = y.include(&search.models.iter().map(|model| model.measured).collect::<Vec<_>>());
    let figure = Figure::new("search", "One search", Axis::linear("").range(0.0, end).bare(), y)
        .padding([0.0, 0.0, 3.6, 0.0])
        .marks(marks)
        .marks([Mark::label(
            Role::Truth,
            [end, noise.centre()],
            Anchor::Right,
            truth_label(noise).replace(": ", " ").replace(' ', "\n"),
        )
        .strong()])
        .summary(lab::caption::plain(&caption));
    let view = SceneView::new(caption, [figure]).steps(step, &NEXT);
    Ok(view.buttons("Search", (step > 0).then(|| new_seed("Another search", settings.seed))))
}
