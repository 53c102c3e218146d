//! What is shown while the workbench waits for Run.

use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::{Stat, View};
use table::{ColumnRole, Description, quoted};

use super::plan::TuningPlan;

const MAX_BARS: usize = 12;

/// Says what pressing Run will do.
pub fn describe_run(view: &mut View, table: &Description, plan: &TuningPlan, fits: usize) {
    let target = quoted(table.column(ColumnRole::Target).map_or("", |column| &column.name));
    let folds = plan.tuner.folds.count();
    let outer = if plan.is_holdout() {
        "one hold-out".into()
    } else {
        format!("{} outer", plan.outer.count())
    };
    view.stats.push(Stat::new(
        Role::Neutral,
        "Fits to run",
        text::count(fits),
        format!("{folds} inner folds, {outer}"),
    ));
    view.takeaway = format!(
        "Ready to predict {target} from {}. If that is the right target, press Run.",
        text::plural(table.features().count(), "column")
    );
    view.figures
        .extend((2..=MAX_BARS).contains(&table.classes.len()).then(|| class_bars(table, &target)));
}

fn class_bars(table: &Description, target: &str) -> Figure {
    let classes = &table.classes;
    let bars = classes
        .iter()
        .enumerate()
        .map(|(slot, class)| [0.0, class.rows as f64, slot as f64 - 0.32, slot as f64 + 0.32]);
    let tips: Vec<String> = classes
        .iter()
        .map(|class| format!("{}: {}", class.name, text::plural(class.rows, "row")))
        .collect();
    let (x, y) = (
        Axis::linear("Rows").format(Format::Whole),
        Axis::bands("", classes.iter().map(|class| &class.name)),
    );
    Figure::new("classes", format!("Rows in each class of {target}"), x, y)
        .height(70 + 24 * classes.len() as u32)
        .summary(tips.join("; "))
        .marks([Mark::new(Role::Neutral, Shape::Boxes(bars.collect()))
            .named("Rows")
            .tips(tips)
            .unlisted()])
}
