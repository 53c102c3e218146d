//! Each button about a table does what it says.

use lab::tasks::WorkerCache;
use lab::{Action, Panel, Session, Showing, View};
use overtune::experiments::experiment;

use crate::common::finish;
use crate::file;

/// The view and the first step's panel, before Run is pressed, and whether Run is offered.
fn open(file: &[u8], settings: &[(String, String)]) -> (View, Panel, bool) {
    let mut session = Session::new(experiment("workbench").unwrap());
    let given = settings.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
    let given: Vec<_> = given.chain([("learner".into(), "ridge".into())]).collect();
    session.configure(&given).unwrap();
    session.show(Showing { scenes: vec!["table".into()], sheet: false });
    let view = finish(&mut session, &WorkerCache::new(Some(file.into()))).unwrap();
    let can_run = session.advance().unwrap().1.held;
    (view, *session.scenes()[0].view.panel.clone(), can_run)
}

#[test]
fn a_columns_type_and_role_can_be_set_and_then_changed_again() {
    let row = |row: usize| {
        let (city, tick) = (["Oslo", "Rome"][row % 2], ["1", ""][row / 20]);
        format!("{row},{},{city},{tick},2024-01-{:02},{}\n", row * 7 % 11, 1 + row % 28, row % 3)
    };
    let file =
        format!("id,\"Size, m\",city,tick,day,kind\n{}", (0..40).map(row).collect::<String>());
    for (column, menu) in (0..6).flat_map(|column| [(column, 0), (column, 1)]) {
        let options = |settings: &[(String, String)]| -> Vec<Action> {
            open(file.as_bytes(), settings).1.columns[column].menus[menu].options.clone()
        };
        let (first, mut settings) = (options(&[]), Vec::new());
        for wanted in first.iter().chain(&first[..1]).map(|option| &option.label) {
            // Words that are read as numbers are all missing, which has a menu of its own.
            if wanted == "Number" && column == 2 {
                continue;
            }
            let is_wanted =
                |label: &String| label == wanted || (label == "Classes" && wanted == "Categories");
            let option = options(&settings).into_iter().find(|option| is_wanted(&option.label));
            settings.extend(option.unwrap().patch);
            let pressed: Vec<String> = options(&settings)
                .into_iter()
                .filter(|option| option.pressed == Some(true))
                .map(|option| option.label)
                .collect();
            assert!(
                pressed.len() == 1 && is_wanted(&pressed[0]),
                "{column}, {wanted}: {pressed:?} after {settings:?}"
            );
        }
    }
}

#[test]
fn each_answer_to_a_question_lets_the_table_run() {
    let made = |header: &str, row: &dyn Fn(usize) -> String| {
        (0..60).fold(format!("{header}\n"), |file, number| file + &row(number) + "\n").into_bytes()
    };
    let time = vec![("splitter".to_string(), "time".to_string())];
    for (file, settings) in [
        (file("na-class.csv"), vec![]),
        (file("class-in-first-column.csv"), vec![]),
        (made("sex,y", &|row| format!("{},{}.5", ["M", "m", "F", "f"][row % 4], row % 7)), vec![]),
        (made("born,y", &|row| format!("5-Jan-{},{}.5", 55 + row % 30, row % 7)), vec![]),
        (made("week,a,y", &|row| format!("{row},{},{}.5", row % 5, row + row % 7)), vec![]),
        (
            made("seen,born,y", &|row| {
                format!("{}-01-01,{}-01-01,{}.5", 1950 + row, 1900 - row, row % 7)
            }),
            time,
        ),
    ] {
        let (view, _, can_run) = open(&file, &settings);
        let question = &view.notes[0];
        assert!(!can_run && question.actions.len() == 2, "{}", question.text);
        for answer in &question.actions {
            assert!(open(&file, &[&settings[..], &answer.patch].concat()).2, "{}", answer.label);
        }
    }
}

#[test]
fn a_file_in_another_encoding_opens_with_one_press() {
    for (name, button) in [("latin1.csv", 0), ("german-1252.csv", 0), ("utf16.txt", 1)] {
        let answer = open(&file(name), &[]).0.notes[0].actions[button].clone();
        assert!(open(&file(name), &answer.patch).2, "{name}");
    }
}
