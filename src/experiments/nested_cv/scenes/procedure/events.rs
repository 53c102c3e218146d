//! The order in which the procedure is told.

use crate::experiments::nested_cv::task::Procedure;

/// Searches are numbered by outer fold; the one after the last is the final search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Event {
    Start,
    Lock(usize),
    /// In the first search, this inner fold validates.
    InnerFold(usize),
    /// In the first search, this candidate has had all of its inner folds.
    Candidate(usize),
    Winner(usize),
    Refit,
    Test(usize),
    Average,
    FinalModel,
}

pub struct Timeline<'a> {
    pub procedure: Procedure<'a>,
    /// Up to the one on show.
    events: Vec<Event>,
    pub step: usize,
    pub last_step: usize,
    pub is_brief: bool,
}

impl<'a> Timeline<'a> {
    /// The first outer fold is told in full, and the others more quickly.
    pub fn new(procedure: Procedure<'a>, step: lab::Step, is_brief: bool) -> Self {
        let last = procedure.outer_folds();
        let mut events = vec![Event::Start, Event::Lock(0)];
        events.extend((0..procedure.inner_folds()).map(Event::InnerFold));
        if procedure.grid.axis.is_some() {
            events.extend((1..procedure.grid.configs.len()).map(Event::Candidate));
        }
        events.extend([Event::Winner(0), Event::Refit, Event::Test(0)]);
        events.extend(
            (1..last).flat_map(|fold| [Event::Lock(fold), Event::Winner(fold), Event::Test(fold)]),
        );
        events.extend([Event::Average, Event::Lock(last), Event::Winner(last), Event::FinalModel]);
        let is_step = |&at: &usize| match events[at] {
            Event::Lock(fold) | Event::Winner(fold) => !is_brief || fold < 2 || fold == last,
            _ => true,
        };
        let steps: Vec<usize> = (0..events.len()).filter(is_step).collect();
        let last_step = steps.len() - 1;
        let step = step.up_to(last_step);
        events.truncate(steps[step] + 1);
        Self { procedure, events, step, last_step, is_brief }
    }

    pub fn now(&self) -> Event {
        self.events[self.events.len() - 1]
    }

    pub fn has_reached(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    /// The search that is under way, or was last.
    pub fn search(&self) -> usize {
        (0..=self.procedure.outer_folds())
            .rfind(|&search| self.has_reached(Event::Lock(search)))
            .unwrap_or(0)
    }

    /// Whether the present search has this score yet. A grid of one axis is filled row by row, and
    /// a larger one fold by fold.
    pub fn has_score(&self, candidate: usize, fold: usize) -> bool {
        self.has_reached(match self.search() {
            0 if candidate > 0 && self.procedure.grid.axis.is_some() => Event::Candidate(candidate),
            0 => Event::InnerFold(fold),
            search => Event::Winner(search),
        })
    }

    /// Whether the test rows of the present search are in the box.
    pub fn is_locked(&self) -> bool {
        let search = self.search();
        search < self.procedure.outer_folds()
            && self.has_reached(Event::Lock(search))
            && !self.has_reached(Event::Test(search))
    }
}
