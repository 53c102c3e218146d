//! Colours against WCAG's contrasts, and as readers with a colour-vision deficiency see them.

use chart::Role::*;
use chart::{Colour, Role, Theme};
use proptest::prelude::*;

/// Roles that meet in a figure.
const COMPANIES: [&[Role]; 4] = [
    &[Reported, Honest, Truth, Theory, Neutral, Guess],
    &[Honest, Holdout, Truth, Guess],
    &[Grid, Random, Sobol, Latin, Bayesian],
    &[Random, Halving, Hyperband],
];

/// Normal vision, then Viénot, Brettel and Mollon's (1999) protanopia and deuteranopia, in linear RGB.
const VISIONS: [[[f64; 3]; 3]; 3] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1124, 0.8876, 0.0], [0.1124, 0.8876, 0.0], [0.004, -0.004, 1.0]],
    [[0.2928, 0.7072, 0.0], [0.2928, 0.7072, 0.0], [-0.0223, 0.0223, 1.0]],
];

fn times(matrix: [[f64; 3]; 3], vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, value)| weight * value).sum())
}

fn cielab(colour: Colour, vision: [[f64; 3]; 3]) -> [f64; 3] {
    let linear = colour.0.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    let to_xyz = [[0.434, 0.376, 0.19], [0.2126, 0.7152, 0.0722], [0.018, 0.109, 0.873]];
    let [x, y, z] = times(to_xyz, times(vision, linear)).map(|part| part.max(0.009).cbrt());
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn dark() -> Theme {
    Theme { dark: true, ink: [230, 232, 236], paper: [20, 23, 28], ..Theme::default() }
}

#[test]
fn contrast_is_wcags() {
    let contrast = |grey| Colour([grey; 3]).contrast(Colour([255; 3]));
    testing::assert_close(&[contrast(0), contrast(0x76)], &[21.0, 4.54], 0.005, "contrast");
}

#[test]
fn roles_that_meet_differ_for_every_reader() {
    let mut alike = Vec::new();
    for theme in [Theme::default(), dark()] {
        for company in COMPANIES {
            for (index, one) in company.iter().enumerate() {
                for other in &company[..index] {
                    for vision in VISIONS {
                        let [a, b] = [one, other].map(|role| cielab(role.colour(&theme), vision));
                        let apart = (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f64>().sqrt();
                        if apart < 15.0 {
                            alike.push((theme.dark, one, other, apart.round()));
                        }
                    }
                }
            }
        }
    }
    assert_eq!(alike, []);
}

#[test]
fn a_host_can_replace_a_colour() {
    let colours = vec![("reported".into(), [1, 2, 3]), ("truth".into(), [4, 5, 6])];
    let theme = Theme { colours, ..Theme::default() };
    assert_eq!(Reported.colour(&theme).to_string(), "#010203");
    assert_eq!(Truth.colour(&theme), Colour([4, 5, 6]));
    assert_eq!(Honest.colour(&theme), Honest.colour(&Theme::default()));
}

proptest! {
    #![proptest_config(testing::seeded(200))]

    #[test]
    fn marks_and_text_stand_out_on_any_paper(paper: [u8; 3], ink: [u8; 3], dark: bool) {
        let theme = Theme { dark, paper, ink, ..Theme::default() };
        for role in COMPANIES.concat().into_iter().chain([Ink]) {
            prop_assert!(role.colour(&theme).contrast(Colour(paper)) >= 3.0);
            prop_assert!(role.text_colour(&theme).contrast(Colour(paper)) >= 4.5);
        }
    }
}
