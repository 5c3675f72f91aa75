//! The grid tab's module.

fn main() {
    oneloop_playground_web::serve(oneloop_playground::engine::Grids);
}
