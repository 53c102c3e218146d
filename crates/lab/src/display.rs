//! What a widget has on show, which can lag behind its session's latest view.

use chart::{Animation, Figure, Heading, Input, Plot, Theme};

use crate::caption;
use crate::page::{Page, PictureHead, PointerMode, TableHead};
use crate::predict::{self, GuessState, Prompt};
use crate::scene::SceneView;
use crate::session::{Session, ShownScene};
use crate::table::Table;
use crate::view::View;

/// The figures that share one canvas.
#[derive(Default)]
pub struct Picture {
    id: &'static str,
    title: String,
    caption: String,
    pub figures: Vec<Figure>,
    revision: u32,
    /// As last laid out.
    pub plot: Option<Plot>,
    pub animation: Animation,
}

impl Picture {
    /// With a time, the canvas moves to the new layout from then on; without one, it jumps.
    pub fn lay_out(&mut self, [width, height]: [f64; 2], theme: &Theme, now: Option<f64>) {
        let plot = self.plot.insert(Plot::new(&self.figures, width, height, theme));
        match now {
            Some(now) => self.animation.move_to(plot.drawing().clone(), now),
            None => self.animation.jump_to(plot.drawing().clone()),
        }
    }

    pub fn svg(&self, [width, height]: [f64; 2], theme: &Theme) -> String {
        let heading = Heading { title: &self.title, caption: &self.caption };
        Plot::new(&self.figures, width, height, theme).svg(heading)
    }
}

#[derive(Default)]
pub struct Display {
    pictures: Vec<Picture>,
    tables: Vec<Table>,
    pub prompt: Option<Prompt>,
    revisions: u32,
    /// As last shown, to stand in for scenes that are waiting.
    scenes: Vec<ShownScene>,
}

impl Display {
    /// `hidden` holds the ids of figures to leave out.
    pub fn show(&mut self, mut view: View, session: &Session, hidden: &[String]) -> Page {
        let mut scenes = session.scenes().to_vec();
        for scene in scenes.iter_mut().filter(|scene| scene.view.waiting) {
            if let Some(old) = self.scenes.iter().find(|old| old.info.name == scene.info.name) {
                scene.view = SceneView { waiting: true, ..old.view.clone() };
            }
        }
        self.scenes = scenes.iter().filter(|scene| scene.info.section.is_some()).cloned().collect();
        let asked = scenes
            .iter_mut()
            .enumerate()
            .find_map(|(at, scene)| Some((at, predict::apply(scene)?)));
        (self.prompt, self.revisions) = (None, self.revisions + 1);
        let question = asked.map(|(position, prediction)| {
            // The top is where the reader has been guessing on it.
            scenes[..=position].rotate_right(1);
            match prediction {
                GuessState::Revealed(id) => id,
                GuessState::Awaited(prompt) => {
                    scenes.truncate(1);
                    view = View { hints: std::mem::take(&mut view.hints), ..View::default() };
                    self.prompt.insert(*prompt).id().into()
                }
            }
        });

        drop_repeated_notes(&mut scenes, &mut view);
        let mut hints = if session.is_sheet() {
            Vec::new()
        } else {
            scenes.iter().flat_map(|scene| scene.view.hints.clone()).collect()
        };
        hints.extend(view.hints);
        let mut before = std::mem::take(&mut self.pictures);
        let mut pictures = Vec::new();
        for scene in scenes {
            // On a stage every scene has the same canvas, so that marks travel between scenes.
            let old =
                before.iter().position(|old| old.id == scene.info.name || !session.is_sheet());
            pictures.push(self.add(
                scene,
                old.map(|old| before.swap_remove(old)).unwrap_or_default(),
                hidden,
            ));
        }
        self.tables = view.tables;
        let head = |table: &Table| TableHead { name: table.name, title: table.title.clone() };
        Page {
            pictures,
            stats: view.stats,
            takeaway: view.takeaway,
            notes: view.notes,
            tables: self.tables.iter().map(head).collect(),
            hints,
            stop: view.stop,
            prompt: self.prompt.clone(),
            question,
        }
    }

    fn add(
        &mut self,
        ShownScene { info, view, .. }: ShownScene,
        old: Picture,
        hidden: &[String],
    ) -> PictureHead {
        let all = view.figures.iter().map(|figure| (figure.id, figure.title.clone())).collect();
        let mut figures = view.figures;
        figures.retain(|figure| self.prompt.is_some() || !hidden.iter().any(|id| id == figure.id));
        let pointer = match figures.iter().find_map(|figure| figure.input.as_ref()) {
            _ if self.prompt.is_some() => PointerMode::Guess,
            Some(Input::Drag(_)) => PointerMode::Drag,
            Some(Input::Append(_) | Input::Click(_)) => PointerMode::Add,
            None => PointerMode::Read,
        };
        let summaries: Vec<&str> = figures.iter().map(|figure| figure.summary.as_str()).collect();
        let head = PictureHead {
            id: info.name,
            title: view.title.unwrap_or_else(|| info.title.into()),
            caption: caption::spans(&view.caption),
            summary: summaries.join(" ").trim().into(),
            figures: all,
            empty: figures.is_empty(),
            panel: view.panel,
            waiting: view.waiting,
            pointer,
            steps: view.steps,
            primary: view.primary,
            buttons: view.buttons,
            // Figures that hold NaN never equal themselves. The animation then finds nothing to move.
            revision: if old.figures == figures { old.revision } else { self.revisions },
        };
        let (title, caption) = (head.title.clone(), caption::plain(&view.caption));
        self.pictures.push(Picture {
            id: info.name,
            title,
            caption,
            figures,
            revision: head.revision,
            ..old
        });
        head
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }

    pub fn picture(&self, id: &str) -> Option<&Picture> {
        self.pictures.iter().find(|picture| picture.id == id)
    }

    pub fn picture_mut(&mut self, id: &str) -> Option<&mut Picture> {
        self.pictures.iter_mut().find(|picture| picture.id == id)
    }
}

/// A note is shown once: in the first scene that has it, or else with the view.
fn drop_repeated_notes(scenes: &mut [ShownScene], view: &mut View) {
    let mut shown: Vec<String> = Vec::new();
    for ShownScene { view, .. } in scenes {
        view.panel.findings.retain(|finding| !shown.contains(&finding.note.text));
        shown.extend(view.panel.findings.iter().map(|finding| finding.note.text.clone()));
    }
    view.notes.retain(|note| !shown.iter().any(|text| note.text.ends_with(text)));
}
