//! The order in which the procedure is told, and the sentence for each step.

use super::figures::format_winner;
use super::task::{NestedRun, NestedTask};

/// Searches are numbered by outer fold; the one after the last is the final search.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Start,
    Split(usize),
    /// This many inner folds of the first search have been scored.
    Scored(usize),
    Winner(usize),
    Refit,
    Tested(usize),
    Average,
    Conclusion,
}

pub struct Playback {
    pub procedure: NestedTask,
    events: Vec<Event>,
    step: usize,
}

impl Playback {
    /// The first outer fold is told in full, and the others more briskly.
    pub fn new(procedure: &NestedTask, step: Option<usize>) -> Self {
        let last = procedure.outer_folds;
        let mut events = vec![Event::Start, Event::Split(0)];
        events.extend((1..=procedure.folds).map(Event::Scored));
        events.extend([Event::Winner(0), Event::Refit, Event::Tested(0)]);
        events.extend(
            (1..last)
                .flat_map(|fold| [Event::Split(fold), Event::Winner(fold), Event::Tested(fold)]),
        );
        events.extend([Event::Average, Event::Split(last), Event::Winner(last), Event::Conclusion]);
        let step = step.unwrap_or(usize::MAX).min(events.len() - 1);
        Self { procedure: *procedure, events, step }
    }

    pub fn last_step(&self) -> usize {
        self.events.len() - 1
    }

    fn reached(&self, event: Event) -> bool {
        self.events[..=self.step].contains(&event)
    }

    pub fn has_begun(&self, search: usize) -> bool {
        self.reached(Event::Split(search))
    }

    pub fn has_winner(&self, search: usize) -> bool {
        self.reached(Event::Winner(search))
    }

    pub fn has_score(&self, fold: usize) -> bool {
        self.reached(Event::Tested(fold))
    }

    pub fn has_average(&self) -> bool {
        self.reached(Event::Average)
    }

    pub fn is_over(&self) -> bool {
        self.reached(Event::Conclusion)
    }

    /// The search that is under way, or was last.
    pub fn current(&self) -> usize {
        (0..=self.procedure.outer_folds).rfind(|&search| self.has_begun(search)).unwrap_or(0)
    }

    pub fn folds_scored(&self, search: usize) -> usize {
        let scored = |&count: &usize| {
            self.has_winner(search) || (search == 0 && self.reached(Event::Scored(count)))
        };
        (1..=self.procedure.folds).filter(scored).count()
    }

    /// Whether this step is about the search's outer strip (`None`) or about this inner fold.
    pub fn highlights(&self, search: usize, inner: Option<usize>) -> bool {
        match self.events[self.step] {
            Event::Start | Event::Conclusion => true,
            Event::Average => inner.is_none(),
            Event::Scored(count) => search == 0 && inner == Some(count - 1),
            Event::Winner(own) => search == own && inner.is_some(),
            Event::Refit => search == 0 && inner.is_none(),
            Event::Split(own) | Event::Tested(own) => search == own && inner.is_none(),
        }
    }

    pub fn caption(&self, run: &NestedRun) -> String {
        let NestedTask { rows, outer_folds, folds, grid_size, .. } = self.procedure;
        let candidates = text::plural(grid_size * grid_size, "candidate");
        let winner = |search: usize| format_winner(&self.procedure, &run.searches[search]);
        let own_score = |search: usize| text::fixed(run.searches[search].selected(), 3);
        let nested = text::fixed(run.nested().mean, 3);
        match self.events[self.step] {
            Event::Start => format!("We have {rows} rows, {candidates} and two questions: which do we ship, and how well will it do?"),
            Event::Split(0) => "Outer loop: lock some rows away as a test. The search that follows will never see them.".into(),
            Event::Split(search) if search == outer_folds => "That was an estimate, not a model. To get the model, run the same search once more, on all rows.".into(),
            Event::Split(fold) => format!("Outer fold {}: forget everything, and lock away different rows.", fold + 1),
            Event::Scored(count) => format!("Inner loop, fold {count} of {folds}: train {candidates} on the grey rows and score them on the validation rows."),
            Event::Winner(search) if search == outer_folds => format!("Ship {}, refitted on all rows. Its own score, {}, chose it, so it is not for reporting.", winner(search), own_score(search)),
            Event::Winner(0) => format!("{} wins with {}. That score picked the winner, so it flatters.", winner(0), own_score(0)),
            Event::Winner(fold) if run.searches[fold].winner == run.searches[fold - 1].winner => format!("The whole search runs again, and again picks {}.", winner(fold)),
            Event::Winner(fold) => format!("The whole search runs again and picks {}. A different winner is fine: it is the search that is on trial.", winner(fold)),
            Event::Refit => "Refit that winner on all the rows that the search was allowed to use.".into(),
            Event::Tested(0) => format!("Unlock the test rows and score it once: {}. They had no say in the choice, so this score is fair.", text::fixed(run.outer[0], 3)),
            Event::Tested(fold) => format!("Refit it, and score it once on its untouched rows: {}.", text::fixed(run.outer[fold], 3)),
            Event::Average => format!("The {outer_folds} fair scores average {nested}. That is how well “search this grid, then fit” does."),
            Event::Conclusion => format!("The inner loop chooses; the outer loop judges. Ship {}, and report the nested {nested}, not the winner's own {}.", winner(outer_folds), own_score(outer_folds)),
        }
    }
}
