//! What was understood of the table, shown before anything is fitted.

use chart::{Axis, Figure, Format, Mark, Role, Shape};
use lab::{Note, Stat, Table, View, row};
use table::{Column, Description, Kind, Reason, Remedy, Skip, Use, is_placeholder, quoted};

use super::plan::Plan;
use super::reading::Reading;
use super::settings::Settings;

/// Names in one sentence; the rest are counted.
const MOST_NAMED: usize = 4;
const MOST_BARS: usize = 12;

const REASONS: [(Reason, &str); 7] = [
    (Reason::Ignored, "as asked"),
    (Reason::Empty, "empty"),
    (Reason::Constant, "the same in every row"),
    (Reason::RowNumbers, "row numbers"),
    (Reason::Identifier, "an identifier"),
    (Reason::SharedIdentifier, "an identifier that rows share"),
    (Reason::FreeText, "free text, or too many categories"),
];
const SKIPS: [(Skip, &str); 5] = [
    (Skip::Units, "units"),
    (Skip::Header, "the header again"),
    (Skip::Total, "totals"),
    (Skip::Note, "a note"),
    (Skip::Ragged, "the wrong number of cells"),
];

pub fn view(reading: &Reading, settings: &Settings) -> View {
    let Some(table) = reading.table() else { return View { instant: true, ..View::default() } };
    let mut notes =
        [column_notes(table, settings), row_notes(table, reading), label_notes(table)].concat();
    let sample = reading.is_sample().then_some(settings.sample.0);
    notes.extend(sample.map(|sample| Note::info(format!("{}. {}", sample.title, sample.credit))));
    let mut classes = Table::new("classes", "Classes", &["class", "rows"]);
    table.classes.iter().for_each(|class| classes.push(row![class.name.as_str(), class.rows]));
    View {
        stats: stats(table),
        notes,
        tables: [columns(table), classes].into_iter().filter(|own| !own.rows.is_empty()).collect(),
        open_tables: vec!["columns"],
        instant: true,
        ..View::default()
    }
}

/// Says what pressing Run will do.
pub fn announce(view: &mut View, table: &Description, plan: &Plan, fits: usize) {
    let target = quoted(table.column(Use::Target).map_or("", |column| &column.name));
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
        .extend((2..=MOST_BARS).contains(&table.classes.len()).then(|| class_bars(table, &target)));
}

pub fn offer(note: Note, remedy: &Remedy) -> Note {
    note.action(&remedy.label, &[(&remedy.setting, &remedy.value)])
}

fn stats(table: &Description) -> Vec<Stat> {
    let read = table.rows + table.dropped;
    let rows = match table.rows {
        0 => Stat::new(Role::Neutral, "Rows", text::count(table.layout.rows), ""),
        used if table.is_subsample() || used < read => Stat::new(
            Role::Neutral,
            "Rows",
            text::count(used),
            format!("of {}", text::count(table.layout.rows)),
        ),
        used => Stat::new(Role::Neutral, "Rows", text::count(used), "all used"),
    };
    let (features, width) = (table.features().count(), table.width());
    let encoded = if width > features {
        format!("{} once one-hot", text::count(width))
    } else {
        String::new()
    };
    let mut stats =
        vec![rows, Stat::new(Role::Neutral, "Features", text::count(features), encoded)];
    stats.extend(table.column(Use::Target).map(|target| {
        let kind = match table.classes.len() {
            0 if table.obstacle.is_some() => String::new(),
            0 => "a quantity: regression".into(),
            classes => text::plural(classes, "class"),
        };
        Stat::new(Role::Ink, "Target", target.name.clone(), kind)
    }));
    stats
}

fn columns(table: &Description) -> Table {
    let mut columns = Table::new(
        "columns",
        "How each column was read",
        &["column", "type", "use", "missing", "distinct"],
    );
    for column in &table.columns {
        let kind = match column.kind {
            Kind::Number { .. } => "number",
            Kind::Boolean => "true or false",
            Kind::Date { .. } => "date",
            Kind::Time => "time of day",
            Kind::Text => "text",
        };
        let used = match column.used {
            Use::Target => "target".into(),
            Use::Groups => "groups".into(),
            Use::Quantity => "feature".into(),
            Use::Category => "feature, one-hot".into(),
            Use::LeftOut(reason) => {
                let why = REASONS.iter().find(|own| own.0 == reason).map_or("", |own| own.1);
                format!("left out: {why}")
            }
        };
        columns.push(row![column.name.as_str(), kind, used, column.missing, column.distinct]);
    }
    columns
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
        .marks([Mark::new(Role::Neutral, Shape::Boxes(bars.collect::<Vec<_>>()))
            .named("Rows")
            .tips(tips)
            .unlisted()])
}

/// "a, b, c and 12 more".
fn some(items: &mut dyn Iterator<Item = String>) -> Option<String> {
    let mut named: Vec<String> = (&mut *items).take(MOST_NAMED).collect();
    named.extend(
        Some(items.count())
            .filter(|&rest| rest > 0)
            .map(|rest| format!("{} more", text::count(rest))),
    );
    (!named.is_empty()).then(|| text::list(&named, "and"))
}

fn column_notes(table: &Description, settings: &Settings) -> Vec<Note> {
    let note = |&(reason, why): &(Reason, &str)| {
        let left_out =
            || table.columns.iter().filter(move |column| column.used == Use::LeftOut(reason));
        let names = some(&mut left_out().map(|column| quoted(&column.name)))?;
        let first = &left_out().next()?.name;
        let mut note = Note::info(format!("Left out: {names} ({why})."));
        let remedy = match reason {
            Reason::Ignored | Reason::Empty | Reason::Constant => return Some(note),
            Reason::SharedIdentifier if table.position(Use::Groups).is_none() => {
                note.warning = true;
                note.text += " If they are one subject's rows, keep them in one fold, or the \
                              score will flatter.";
                Remedy::new(&format!("Group by {}", quoted(first)), "groups", first)
            }
            _ => Remedy::listing(
                &format!("Use {}", quoted(first)),
                "include",
                &settings.include,
                first,
            ),
        };
        Some(offer(note, &remedy))
    };
    let mut notes: Vec<Note> = REASONS.iter().filter_map(note).collect();
    let is_second =
        |column: &&Column| column.name.ends_with(')') && column.name.contains(" (column ");
    let renamed = table.layout.renamed.iter().map(|&position| &table.columns[position]);
    notes.extend(some(&mut renamed.filter(is_second).map(|column| quoted(&column.name))).map(
        |names| {
            Note::warning(format!("Some columns share a name. The later ones are called {names}."))
        },
    ));
    notes
}

fn row_notes(table: &Description, reading: &Reading) -> Vec<Note> {
    let layout = &table.layout;
    let mut notes = Vec::new();
    match layout.header_line {
        None => notes.push(
            Note::info("The first row looks like data, so the columns are numbered.")
                .action("It is the header", &[(Settings::header_row, "1")]),
        ),
        Some(line) if layout.records_above > 1 => {
            notes.push(Note::info(format!(
                "The header is row {line}; what is above it was skipped."
            )));
        }
        Some(_) => {}
    }
    for (skip, why) in SKIPS {
        let skipped = layout.skipped.iter().filter(|row| row.why == skip);
        let Some(lines) = some(&mut skipped.map(|row| format!("row {}", row.line))) else {
            continue;
        };
        let note = Note::info(format!("Skipped: {lines} ({why})."));
        notes.push(if skip == Skip::Ragged {
            note
        } else {
            note.action("Read as data", &[(Settings::every_row, "true")])
        });
    }
    if table.dropped > 0 {
        let lack =
            if table.position(Use::Groups).is_some() { "target or no group" } else { "target" };
        notes.push(Note::warning(format!(
            "Dropped: {} with no {lack}.",
            text::plural(table.dropped, "row")
        )));
    }
    if table.is_subsample() && table.rows > 0 {
        let rows = text::plural(table.rows + table.dropped, "random row");
        notes.push(match reading.is_preview() {
            true => Note::info(format!("The columns are described from {rows}.")),
            false => Note::info(format!("Only {rows} are used."))
                .action("Use every row", &[(Settings::subsample, "")]),
        });
    }
    notes
}

fn label_notes(table: &Description) -> Vec<Note> {
    let used = || table.columns.iter().filter(|column| column.is_used());
    let respelled = || used().flat_map(|column| &column.respelled);
    let mut merged = respelled().filter_map(|(cell, label)| {
        Some(format!("{} as {}", quoted(cell), quoted(label.as_ref()?)))
    });
    let mut strays = respelled()
        .filter(|(cell, label)| label.is_none() && !is_placeholder(cell))
        .map(|(cell, _)| quoted(cell));
    let doubtful = table.classes.iter().find(|class| is_placeholder(&class.name));
    let notes = [
        some(&mut merged).map(|pairs| {
            Note::info(format!("Labels that differ only in case or spacing were joined: {pairs}."))
                .action("Keep them apart", &[(Settings::exact_labels, "true")])
        }),
        some(&mut strays)
            .filter(|_| table.obstacle.is_none())
            .map(|cells| Note::info(format!("Counted as missing: {cells}."))),
        doubtful.map(|class| {
            Note::warning(format!(
                "{} is taken for a class. If it means that the target is missing, empty those \
                 cells.",
                quoted(&class.name)
            ))
        }),
    ];
    notes.into_iter().flatten().collect()
}
