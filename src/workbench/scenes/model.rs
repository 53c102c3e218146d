//! The final model: its search, its predictions and the files to take away.

use lab::tasks::Jobs;
use lab::{Note, Result, SceneView, Step};
use tuning::Verdict;

use super::{progress, with_notes, with_run};
use crate::workbench::settings::Settings;
use crate::workbench::{answer, figures, findings};

const NEW_PREDICTIONS: &str = "new-predictions";

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let ids = ["surface", "surface-2", "surface-3", "surface-4"];
    with_run(settings, jobs, &ids, &|analysis, table, run| {
        let mut notes: Vec<Note> = analysis.refusal.iter().map(|refusal| refusal.note()).collect();
        let model = &run.final_model;
        let Some(((chosen, winner), verdict)) = model.chosen.zip(model.winner()).zip(run.verdict())
        else {
            return with_notes(SceneView::new(progress(run, jobs), []), notes);
        };
        if verdict != Verdict::Better {
            let title = if verdict == Verdict::Suspect {
                "A check is open"
            } else {
                answer::verdict_title(run, verdict)
            };
            notes.push(Note::warning(format!("{title}, so do not rely on these predictions.")));
        }
        notes.extend(findings::unseen_categories(run));

        let figures = figures::surface(run);
        let parameters = winner.config.to_string();
        let mut caption = format!("It is fitted on all {}", text::plural(table.rows, "row"));
        caption +=
            &if parameters.is_empty() { ".".into() } else { format!(", with {parameters}.") };
        if !figures.is_empty() {
            let scores = &run.evaluation.learners;
            let is_close =
                |at: usize| at != chosen && !run.gain(&scores[chosen], &scores[at]).is_positive();
            caption += match (0..scores.len()).any(is_close) {
                true => {
                    " It has the best [inner score](reported), but another learner may be as good."
                }
                false => " The [orange scores](reported) chose it, so do not report them.",
            };
        }
        let title = format!("Final model: {}", run.plan.learners[chosen].noun());
        let mut view = with_notes(SceneView::new(caption, figures).title(title), notes);
        let mut estimate = answer::stats(run).swap_remove(0);
        estimate.label = format!("The {} to report", run.plan.metric().label());
        view.panel.stats.extend((verdict != Verdict::Suspect).then_some(estimate));
        if model.predictions.as_ref().is_some_and(|sets| !sets.is_empty()) {
            view.panel.table = Some(NEW_PREDICTIONS);
            view.panel.downloads.push(("New predictions", NEW_PREDICTIONS));
        }
        view.panel.downloads.extend([("Predictions", "predictions"), ("Python", "python")]);
        view.panel.downloads.push(("Report", "report"));
        view
    })
}
