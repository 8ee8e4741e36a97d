//! What the camera is asked to show, whichever view obeys.

pub use crate::chart::Framing;
use crate::rules::Point;

/// Where a panel or a key wants the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// Only if it is out of view.
    Toward(Point),
    /// Near enough to see the units.
    Into(Point),
    Closer(f32),
    AtTheArmies,
    /// Right and ahead, in shares of the view.
    Pan(Point),
    /// Degrees to the right, and further down.
    Turn(Point),
}

/// Where the camera is put by name: the metres across the view, and on the table its bearing and tilt in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub centre: Point,
    pub across: f32,
    pub bearing: Option<f32>,
    pub tilt: Option<f32>,
}

impl std::fmt::Display for Viewpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0},{:.0},{:.0}", self.centre.x, self.centre.y, self.across.max(1.0))?;
        [self.bearing, self.tilt].into_iter().flatten().try_for_each(|degrees| write!(f, ",{degrees:.0}"))
    }
}

impl std::str::FromStr for Viewpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[east, north, across, ref angles @ ..]) if across > 0.0 && angles.len() <= 2 => Ok(Self {
                centre: Point::new(east, north),
                across,
                bearing: angles.first().copied(),
                tilt: angles.get(1).copied(),
            }),
            _ => Err(format!(
                "`{text}` is no camera: give metres east, north and across, and a bearing and tilt if you wish, as in 4000,3500,600,20,15"
            )),
        }
    }
}
