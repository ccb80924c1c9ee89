//! The small games, played to their ends.

use super::*;

impl Player {
    fn score(&self) -> String {
        self.sandbox.level.score().unwrap()
    }

    /// Waits until the ball's x passes `x`, and then swipes under a peg.
    fn cut_rope_at(&mut self, x: f32, peg: Vec2) {
        let ball = |player: &Self| player.place_of("ball").unwrap();
        for _ in 0..600 {
            if ball(self).x < x {
                self.wait(1);
            }
        }
        let along = (ball(self) - peg).normalize();
        self.point_at(peg + along + 0.5 * along.perp());
        self.sandbox.handle(Input::Press(Button::Primary));
        self.point_at(peg + along - 0.5 * along.perp());
        self.let_go();
    }
}

#[test]
fn fruit_that_is_sliced_scores_once_and_a_bomb_or_a_miss_costs_a_life() {
    let mut player = Player::in_exhibit("fruit");
    let swipe_through = |player: &mut Player, name| {
        let Vec2 { x, y } = player.sandbox.level.playback.bodies_named(name).next().unwrap().center();
        player.swipe(&[(x, y + 4.0), (x, y - 4.0)]);
        player.wait(2);
    };
    swipe_through(&mut player, "melon");
    assert_eq!(player.score(), "Sliced: 1   Lives: 3");
    swipe_through(&mut player, "cut melon");
    swipe_through(&mut player, "bomb");
    assert_eq!(player.score(), "Sliced: 1   Lives: 2");
    player.wait(900);
    assert_eq!(
        (player.score().as_str(), player.loose().len()),
        ("Game over with 1 sliced. Reset plays again.", 0)
    );
}

#[test]
fn ropes_that_are_cut_in_time_land_the_ball_with_every_star() {
    let pegs = [vec2(-13.0, 14.0), vec2(-6.0, 14.0), vec2(-1.0, 14.0)];
    let play = |moments: [f32; 3]| {
        let mut player = Player::in_exhibit("ropes");
        moments.into_iter().zip(pegs).for_each(|(x, peg)| player.cut_rope_at(x, peg));
        player.wait(240);
        player.score()
    };
    assert_eq!(play([-20.0, -8.0, 3.0]), "In the basket, with 3 of 3 stars!");
    assert_eq!(play([-20.0; 3]), "Dropped. Reset tries again.");
}

#[test]
fn shells_dig_craters_and_put_every_barrel_in_the_sea() {
    let mut player = Player::in_exhibit("artillery");
    let land = |player: &Player| -> f32 {
        let pieces = player.sandbox.level.playback.bodies_named("island");
        pieces.flat_map(|piece| piece.fixtures()).map(|fixture| fixture.area()).sum()
    };
    let whole = land(&player);
    player.wait(60);
    assert_eq!(player.score(), "Barrels left: 3   Shots: 0");
    player.hold_key(Key::Left, 20);
    for frames in (30..100).step_by(3) {
        player.hold_key(Key::Up, frames);
        player.wait(20);
    }
    player.wait(400);
    assert_eq!(player.score(), "All in the sea! Shots: 24");
    assert!(land(&player) < whole - 20.0);
}
