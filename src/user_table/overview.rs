//! What was understood of the table, shown before anything is fitted.

use chart::Role;
use lab::{Note, Stat, Table, View, row};
use table::{
    Column, ColumnOverride, ColumnRole, ColumnType, Description, ExclusionReason, SkipReason,
    is_placeholder, quoted,
};

use super::loaded::LoadedTable;
use super::refusal::override_action;
use super::settings::TableSettings;

/// Names in one sentence; the rest are counted.
const MAX_LISTED: usize = 4;

const REASONS: [(ExclusionReason, &str); 7] = [
    (ExclusionReason::Ignored, "your choice"),
    (ExclusionReason::Empty, "empty"),
    (ExclusionReason::Constant, "the same in every row"),
    (ExclusionReason::RowNumbers, "row numbers"),
    (ExclusionReason::Identifier, "an identifier"),
    (ExclusionReason::SharedIdentifier, "an identifier that rows share"),
    (ExclusionReason::FreeText, "free text, or too many categories"),
];
const SKIPS: [(SkipReason, &str); 5] = [
    (SkipReason::Units, "units"),
    (SkipReason::Header, "the header again"),
    (SkipReason::Total, "totals"),
    (SkipReason::Note, "a note"),
    (SkipReason::Ragged, "the wrong number of cells"),
];

pub fn view(loaded: &LoadedTable, settings: &TableSettings) -> View {
    let Some(table) = loaded.table() else { return View { instant: true, ..View::default() } };
    let mut notes =
        [column_notes(table, settings), row_notes(table, loaded), label_notes(table)].concat();
    let sample = loaded.is_sample().then_some(settings.sample.0);
    notes.extend(sample.map(|sample| Note::info(format!("{}. {}", sample.title, sample.credit))));
    let mut classes = Table::new("classes", "Classes", &["class", "rows"]);
    table.classes.iter().for_each(|class| classes.push(row![class.name.as_str(), class.rows]));
    View {
        stats: stats(table),
        notes,
        tables: [columns(table), classes]
            .into_iter()
            .filter(|table| !table.rows.is_empty())
            .collect(),
        open_tables: vec!["columns"],
        instant: true,
        ..View::default()
    }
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
        format!("{} after one-hot encoding", text::count(width))
    } else {
        String::new()
    };
    let mut stats =
        vec![rows, Stat::new(Role::Neutral, "Features", text::count(features), encoded)];
    stats.extend(table.column(ColumnRole::Target).map(|target| {
        let kind = match table.classes.len() {
            0 if table.diagnostic.is_some() => String::new(),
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
            ColumnType::Number { .. } => "number",
            ColumnType::Boolean => "true or false",
            ColumnType::Date { .. } => "date",
            ColumnType::Time => "time of day",
            ColumnType::Text => "text",
        };
        let role = match column.role {
            ColumnRole::Target => "target".into(),
            ColumnRole::Groups => "groups".into(),
            ColumnRole::Quantity => "feature".into(),
            ColumnRole::Category => "feature, one-hot".into(),
            ColumnRole::Excluded(reason) => {
                let why =
                    REASONS.iter().find(|entry| entry.0 == reason).map_or("", |entry| entry.1);
                format!("left out: {why}")
            }
        };
        columns.push(row![column.name.as_str(), kind, role, column.missing, column.distinct]);
    }
    columns
}

/// "a, b, c and 12 more".
fn list_first_few(items: &mut dyn Iterator<Item = String>) -> Option<String> {
    let mut named: Vec<String> = (&mut *items).take(MAX_LISTED).collect();
    named.extend(
        Some(items.count())
            .filter(|&rest| rest > 0)
            .map(|rest| format!("{} more", text::count(rest))),
    );
    (!named.is_empty()).then(|| text::list(&named, "and"))
}

fn column_notes(table: &Description, settings: &TableSettings) -> Vec<Note> {
    let note = |&(reason, why): &(ExclusionReason, &str)| {
        let left_out = || {
            table.columns.iter().filter(move |column| column.role == ColumnRole::Excluded(reason))
        };
        let names = list_first_few(&mut left_out().map(|column| quoted(&column.name)))?;
        let first = &left_out().next()?.name;
        let mut note = Note::info(format!("Left out: {names} ({why})."));
        let kind = match reason {
            ExclusionReason::Ignored | ExclusionReason::Empty | ExclusionReason::Constant => {
                return Some(note);
            }
            ExclusionReason::SharedIdentifier if table.position(ColumnRole::Groups).is_none() => {
                note.warning = true;
                note.text += " If they are one subject's rows, keep them in one fold, or the \
                              score will be too high.";
                ColumnOverride::Groups
            }
            _ => ColumnOverride::Include,
        };
        note.actions.push(override_action(kind, first, settings));
        Some(note)
    };
    let mut notes: Vec<Note> = REASONS.iter().filter_map(note).collect();
    let is_second =
        |column: &&Column| column.name.ends_with(')') && column.name.contains(" (column ");
    let renamed = table.layout.renamed.iter().map(|&position| &table.columns[position]);
    notes.extend(
        list_first_few(&mut renamed.filter(is_second).map(|column| quoted(&column.name))).map(
            |names| {
                Note::warning(format!(
                    "Some columns share a name. The later ones are called {names}."
                ))
            },
        ),
    );
    notes
}

fn row_notes(table: &Description, loaded: &LoadedTable) -> Vec<Note> {
    let layout = &table.layout;
    let mut notes = Vec::new();
    match layout.header_line {
        None => notes.push(
            Note::info("The first row looks like data, so the columns are numbered.")
                .action("It is the header", &[(TableSettings::header_row, "1")]),
        ),
        Some(line) if layout.records_above > 1 => {
            notes.push(Note::info(format!(
                "The header is row {line}; what is above it was skipped."
            )));
        }
        Some(_) => {}
    }
    for (skip, why) in SKIPS {
        let skipped = layout.skipped.iter().filter(|row| row.reason == skip);
        let Some(lines) = list_first_few(&mut skipped.map(|row| format!("row {}", row.line)))
        else {
            continue;
        };
        let note = Note::info(format!("Skipped: {lines} ({why})."));
        notes.push(if skip == SkipReason::Ragged {
            note
        } else {
            note.action("Read as data", &[(TableSettings::every_row, "true")])
        });
    }
    if table.dropped > 0 {
        let missing = if table.position(ColumnRole::Groups).is_some() {
            "target or no group"
        } else {
            "target"
        };
        notes.push(Note::warning(format!(
            "Dropped: {} with no {missing}.",
            text::plural(table.dropped, "row")
        )));
    }
    if table.is_subsample() && table.rows > 0 {
        let rows = text::plural(table.rows + table.dropped, "random row");
        notes.push(match loaded.is_preview() {
            true => Note::info(format!("The columns are described from {rows}.")),
            false => Note::info(format!("Only {rows} are used."))
                .action("Use every row", &[(TableSettings::subsample, "")]),
        });
    }
    notes
}

fn label_notes(table: &Description) -> Vec<Note> {
    let used_columns = || table.columns.iter().filter(|column| column.is_used());
    let replacements = || used_columns().flat_map(|column| &column.replacements);
    let mut merged = replacements().filter_map(|(cell, label)| {
        Some(format!("{} as {}", quoted(cell), quoted(label.as_ref()?)))
    });
    let mut unparsed = replacements()
        .filter(|(cell, label)| label.is_none() && !is_placeholder(cell))
        .map(|(cell, _)| quoted(cell));
    let placeholder_class = table.classes.iter().find(|class| is_placeholder(&class.name));
    let notes = [
        list_first_few(&mut merged).map(|pairs| {
            Note::info(format!("Labels that differ only in case or spacing were joined: {pairs}."))
                .action("Keep them apart", &[(TableSettings::exact_labels, "true")])
        }),
        list_first_few(&mut unparsed)
            .filter(|_| table.diagnostic.is_none())
            .map(|cells| Note::info(format!("Counted as missing: {cells}."))),
        placeholder_class.map(|class| {
            Note::warning(format!(
                "{} is read as a class. If it means that the target is missing, empty those \
                 cells.",
                quoted(&class.name)
            ))
        }),
    ];
    notes.into_iter().flatten().collect()
}
