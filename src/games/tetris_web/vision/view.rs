//! Part of a page's canvases at one moment.

use crate::engine::referee::page::{Image, Layout, Page, Point, Rect, Rgb, Stopped};

/// Colours that are further apart than this differ to the eye, even on a busy ground.
pub const CONTRAST: u8 = 24;

/// The greatest difference in any one of red, green and blue.
pub fn distance(one: Rgb, other: Rgb) -> u8 {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])).max(one[2].abs_diff(other[2]))
}

/// A rectangle of the page. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// The least area that holds every canvas.
    pub fn of_canvases(layout: &Layout) -> Option<Self> {
        /// No board reaches further, though a canvas that is scaled by mistake may.
        const LARGEST: i32 = 2400;
        let areas = layout.canvases.iter().map(|canvas| Self::from(canvas.area));
        let all = areas.filter(|area| area.width() >= 16 && area.height() >= 16).reduce(Self::union)?;
        Some(Self {
            right: all.right.min(all.left + LARGEST),
            bottom: all.bottom.min(all.top + LARGEST),
            ..all
        })
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        Point { x: self.left.midpoint(self.right), y: self.top.midpoint(self.bottom) }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }
}

impl From<Rect> for Area {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { left: x, top: y, right: x + width as i32, bottom: y + height as i32 }
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self { x: area.left, y: area.top, width: area.width() as u32, height: area.height() as u32 }
    }
}

/// Every `step`th pixel of an area. All places are the page's own.
#[derive(Clone, Debug)]
pub struct View {
    pub area: Area,
    pub step: i32,
    pub image: Image,
}

impl View {
    pub fn take(page: &mut dyn Page, area: Area, step: i32) -> Result<Self, Stopped> {
        Ok(Self { area, step, image: page.pixels(area.into(), step as u32)? })
    }

    /// All of `area`, as finely as its size allows.
    pub fn take_whole(page: &mut dyn Page, area: Area) -> Result<Self, Stopped> {
        let step = match area.width() * area.height() {
            ..100_000 => 1,
            100_000..1_500_000 => 2,
            _ => 3,
        };
        Self::take(page, area, step)
    }

    /// The same pixels as they are now.
    pub fn retake(&self, page: &mut dyn Page) -> Result<Self, Stopped> {
        Self::take(page, self.area, self.step)
    }

    /// The indexes across and down of the pixels that lie in `area`.
    pub fn span(&self, area: Area) -> [std::ops::Range<usize>; 2] {
        let index =
            |offset: i32, count: u32| ((offset + self.step - 1) / self.step).clamp(0, count as i32) as usize;
        let (own, image) = (self.area, &self.image);
        [
            index(area.left - own.left, image.width)..index(area.right - own.left, image.width),
            index(area.top - own.top, image.height)..index(area.bottom - own.top, image.height),
        ]
    }

    pub fn row(&self, y: usize) -> &[Rgb] {
        let width = self.image.width as usize;
        &self.image.pixels[y * width..][..width]
    }

    pub fn pixels_in(&self, area: Area) -> impl Iterator<Item = Rgb> {
        let [across, down] = self.span(area);
        down.flat_map(move |y| self.row(y)[across.clone()].iter().copied())
    }

    /// Every `skip`th of its pixels in `area`. Retaking the result gives those same pixels.
    pub fn part(&self, area: Area, skip: usize) -> Self {
        let [across, down] = self.span(area);
        let place = |origin: i32, index: usize| origin + index as i32 * self.step;
        let (width, height) = (across.len().div_ceil(skip), down.len().div_ceil(skip));
        let area = Area {
            left: place(self.area.left, across.start),
            top: place(self.area.top, down.start),
            right: place(self.area.left, across.start + width * skip),
            bottom: place(self.area.top, down.start + height * skip),
        };
        let rows = down.step_by(skip).flat_map(|y| self.row(y)[across.clone()].iter().step_by(skip).copied());
        let image = Image { width: width as u32, height: height as u32, pixels: rows.collect() };
        Self { area, step: self.step * skip as i32, image }
    }

    /// Takes `area` from another view of the same pixels.
    pub fn paste(&mut self, other: &Self, area: Area) {
        let ([across, down], width) = (self.span(area), self.image.width as usize);
        for y in down {
            self.image.pixels[y * width..][across.clone()].copy_from_slice(&other.row(y)[across.clone()]);
        }
    }

    pub fn mean(&self, area: Area) -> Rgb {
        let (mut sums, mut count) = ([0_u32; 3], 0);
        for pixel in self.pixels_in(area) {
            sums =
                [sums[0] + u32::from(pixel[0]), sums[1] + u32::from(pixel[1]), sums[2] + u32::from(pixel[2])];
            count += 1;
        }
        sums.map(|sum| (sum / count.max(1)) as u8)
    }
}
