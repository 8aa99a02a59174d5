//! PDF's transformations of the plane.

#[derive(Clone, Copy)]
pub(super) struct Matrix(pub [f32; 6]);

impl Default for Matrix {
    fn default() -> Self {
        Self::shift(0.0, 0.0)
    }
}

impl Matrix {
    pub fn shift(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn vector(self, x: f32, y: f32) -> [f32; 2] {
        let [a, b, c, d, ..] = self.0;
        [a * x + c * y, b * x + d * y]
    }

    pub fn point(self, x: f32, y: f32) -> [f32; 2] {
        let [x, y] = self.vector(x, y);
        [x + self.0[4], y + self.0[5]]
    }

    pub fn then(self, next: Self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let ([a, b], [c, d], [e, f]) = (next.vector(a, b), next.vector(c, d), next.point(e, f));
        Self([a, b, c, d, e, f])
    }
}
