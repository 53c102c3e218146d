//! What was done to the file, to its columns and to the target, in sentences.

use lab::Note;
use table::{
    Column, ColumnOverride, ColumnRole, ColumnType, Description, ExclusionReason, SkipReason, fold,
    is_placeholder, quoted,
};

use super::edits::with_override;
use super::loaded::LoadedTable;
use super::settings::TableSettings;

/// Names in one sentence; the rest are counted.
const MAX_LISTED: usize = 4;

pub const REASONS: [(ExclusionReason, &str); 7] = [
    (ExclusionReason::Ignored, "your choice"),
    (ExclusionReason::Empty, "empty"),
    (ExclusionReason::Constant, "the same in every row"),
    (ExclusionReason::RowNumbers, "row numbers"),
    (ExclusionReason::Identifier, "an identifier"),
    (ExclusionReason::SharedIdentifier, "an identifier that rows share"),
    (ExclusionReason::FreeText, "free text, or too many categories"),
];
const SKIPS: [(SkipReason, &str); 5] = [
    (SkipReason::Units, "units, or more of the header"),
    (SkipReason::Header, "the header again"),
    (SkipReason::Total, "totals"),
    (SkipReason::Note, "a note"),
    (SkipReason::Ragged, "the wrong number of cells"),
];

/// "a, b, c and 12 more".
fn list_first_few(items: &mut dyn Iterator<Item = String>) -> Option<String> {
    let mut named: Vec<String> = (&mut *items).take(MAX_LISTED).collect();
    let rest = items.count();
    named.extend((rest > 0).then(|| format!("{} more", text::count(rest))));
    (!named.is_empty()).then(|| text::list(&named, "and"))
}

/// How the text became rows and columns.
pub fn file_notes(loaded: &LoadedTable, settings: &TableSettings) -> Vec<Note> {
    let Some(table) = loaded.table() else { return Vec::new() };
    let (layout, mut notes) = (&table.layout, Vec::new());
    let sample = loaded.is_sample().then_some(settings.sample.0);
    notes.extend(sample.map(|sample| Note::info(format!("{}. {}", sample.title, sample.credit))));
    notes.extend(loaded.sheet().filter(|_| loaded.whole.sheets.len() > 1).map(|sheet| {
        Note::info(format!("This is the sheet {}.", quoted(sheet)))
            .action("Choose another sheet", &[(TableSettings::sheet, "")])
    }));
    notes.extend(settings.encoding.as_ref().map(|encoding| {
        Note::info(format!("The text is read as {}.", quoted(encoding)))
            .action("Do some letters look wrong?", &[(TableSettings::encoding, "")])
    }));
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
        notes.push(match skip {
            SkipReason::Ragged => note,
            _ => note.action("Read as data", &[(TableSettings::every_row, "true")]),
        });
    }
    let renamed = layout.renamed.iter().map(|&position| &table.columns[position].name);
    let second = renamed.filter(|name| name.ends_with(')') && name.contains(" (column "));
    notes.extend(list_first_few(&mut second.map(|name| quoted(name))).map(|names| {
        Note::warning(format!("Some columns share a name. The later ones are called {names}."))
    }));
    if table.is_subsample() {
        let rows = text::plural(layout.rows_read, "random row");
        notes.push(match loaded.is_preview() {
            true => Note::info(format!("The columns are described from {rows}.")),
            false => Note::info(format!("Only {rows} are used."))
                .action("Use every row", &[(TableSettings::subsample, "")]),
        });
    }
    notes
}

/// The columns that were left out, and the cells that were changed.
pub fn column_notes(loaded: &LoadedTable, settings: &TableSettings) -> Vec<Note> {
    let Some(table) = loaded.table() else { return Vec::new() };
    let note = |&(reason, why): &(ExclusionReason, &str)| {
        let left_out = || {
            table.columns.iter().filter(move |column| column.role == ColumnRole::Excluded(reason))
        };
        let names = list_first_few(&mut left_out().map(|column| quoted(&column.name)))?;
        let mut note = Note::info(format!("Left out: {names} ({why})."));
        let kind = match reason {
            ExclusionReason::Ignored | ExclusionReason::Empty | ExclusionReason::Constant => {
                return Some(note);
            }
            ExclusionReason::SharedIdentifier if table.position(ColumnRole::Groups).is_none() => {
                note.text += " If they are one subject's rows, such as one patient's, keep them in one fold, or the \
                              score will be too high.";
                ColumnOverride::Groups
            }
            _ => ColumnOverride::Include,
        };
        note.actions.push(with_override(kind, &left_out().next()?.name, settings));
        Some(note)
    };
    REASONS.iter().filter_map(note).chain(cell_notes(table, settings)).collect()
}

fn cell_notes(table: &Description, settings: &TableSettings) -> Vec<Note> {
    let used = || table.columns.iter().filter(|column| column.is_used());
    let joined = |column: &Column| -> Vec<String> {
        let replacements = column.replacements.iter().filter(|_| column.kind == ColumnType::Text);
        replacements
            .filter_map(|(cell, label)| {
                Some(format!("{} as {}", quoted(cell), quoted(label.as_ref()?)))
            })
            .collect()
    };
    let joined_note = list_first_few(&mut used().flat_map(joined)).map(|pairs| {
        let note =
            Note::info(format!("Labels that differ only in case or spacing were joined: {pairs}."));
        let first = used().find(|column| !joined(column).is_empty());
        let apart =
            first.map(|column| with_override(ColumnOverride::ExactLabels, &column.name, settings));
        Note { actions: apart.into_iter().collect(), ..note }
    });
    let mut unparsed = used().flat_map(|column| {
        let cells = column
            .replacements
            .iter()
            .filter(|(cell, label)| label.is_none() && !is_placeholder(cell));
        cells.map(|(cell, _)| format!("{} in {}", quoted(cell), quoted(&column.name)))
    });
    let ticks = used().filter(|column| column.kind == ColumnType::Tick);
    let notes = [
        joined_note,
        list_first_few(&mut unparsed)
            .filter(|_| table.diagnostic.is_none())
            .map(|cells| Note::info(format!("Counted as missing: {cells}."))),
        list_first_few(&mut ticks.map(|column| quoted(&column.name)))
            .map(|names| Note::info(format!("A blank cell means no in {names}."))),
    ];
    notes.into_iter().flatten().collect()
}

/// The rows that are not used, and the order of those that are.
pub fn target_notes(loaded: &LoadedTable, settings: &TableSettings) -> Vec<Note> {
    let Some(table) = loaded.table() else { return Vec::new() };
    let Some(target) = table.column(ColumnRole::Target) else { return Vec::new() };
    let (mut notes, rows) = (Vec::new(), |count| text::plural(count, "row"));
    if table.unlabelled > 0 {
        let marks = target.replacements.iter().filter(|(_, label)| label.is_none());
        let written = list_first_few(&mut marks.clone().map(|(cell, _)| quoted(cell)));
        let written = written.map_or(String::new(), |cells| format!(" ({cells})"));
        let mut note = Note::info(format!(
            "Predicted, and not learned from: {} with no target{written}.",
            rows(table.unlabelled)
        ));
        if target.kind == ColumnType::Text && marks.count() > 0 && settings.missing.is_empty() {
            note.actions.push(with_override(ColumnOverride::ExactLabels, &target.name, settings));
        }
        notes.push(note);
    }
    if let Some(class) =
        table.classes.iter().find(|class| is_placeholder(&class.name) && fold(&class.name) != "na")
    {
        let note = Note::info(format!("{} is read as a class.", quoted(&class.name)));
        notes.push(Note {
            actions: vec![super::edits::with_missing(settings, &target.name, &class.name)],
            ..note
        });
    }
    if table.dropped > 0 {
        let keys = table.position(ColumnRole::Groups).into_iter().chain(table.order);
        let keys: Vec<String> =
            keys.map(|position| quoted(&table.columns[position].name)).collect();
        notes.push(Note::warning(format!(
            "Dropped: {} with no {}.",
            rows(table.dropped),
            text::list(&keys, "or")
        )));
    }
    if table.dropped_repeats > 0 {
        notes.push(
            Note::info(format!(
                "Dropped: {}.",
                text::plural(table.dropped_repeats, "repeated row")
            ))
            .action("Keep them", &[(TableSettings::drop_repeats, "false")]),
        );
    }
    if loaded.user_table.options.in_time_order && table.diagnostic.is_none() {
        notes.push(Note::info(match table.order {
            Some(position) => format!(
                "The rows are sorted by {}, earliest first.",
                quoted(&table.columns[position].name)
            ),
            None => format!(
                "No column gives the rows' dates, so the file's first row is taken as the earliest. To sort \
                 by a column, set \"{}\".",
                TableSettings::order
            ),
        }));
    }
    notes
}
