//! Partial credit that is not in proportion to the cases passed.

use super::Points;

/// Straight lines through (percent passed, percent earned), from (0, 0) to (100, 100).
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Curve(Vec<(Points, Points)>);

impl Curve {
    pub fn through(mut points: Vec<(Points, Points)>) -> Result<Self, &'static str> {
        for end in [Points::whole(0), Points::whole(100)] {
            points.push((end.clone(), end));
        }
        points.sort();
        points.dedup();
        let rises = points.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 <= pair[1].1);
        if rises && points.last().is_some_and(|last| last.0 == Points::whole(100)) {
            Ok(Self(points))
        } else {
            Err("a curve runs from 0: 0 to 100: 100, and passing more must never earn less")
        }
    }

    /// The share of the points that this share of the cases earns; both run from 0 to 1.
    pub fn apply(&self, passed: &Points) -> Points {
        let hundred = Points::whole(100);
        let percent = passed * &hundred;
        let Some([(x0, y0), (x1, y1)]) = self.0.windows(2).find(|pair| percent <= pair[1].0) else {
            return passed.clone();
        };
        let along = (&percent - x0).share_of(&(x1 - x0));
        (y0 + &(&along * &(y1 - y0))).share_of(&hundred)
    }
}
