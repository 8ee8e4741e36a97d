//! Orders from a player's hand, and plans from the umpire's.

use std::collections::BTreeMap;

use super::hand::{Done, Hand};
use crate::{
    journal::{
        letter::Subject,
        mission::{Cue, Mission, Stage, StepState, Task},
        writing::OrderWriter,
    },
    rules::Point,
    scenario::{
        cast::{CommandId, OfficerId},
        plan::{Order, Step},
        waits::{Awaited, Waits, circle_of, stuck},
        written::Place,
    },
    sim::world::{Beliefs, Desk, Directive, Duty, Holder, Mind},
};

impl Hand<'_> {
    /// A task and a place, as an order of one step.
    pub(super) fn plain_order(&self, to: CommandId, task: Task, at: Point) -> Order {
        let at = Place::At(self.game().terrain().within(at));
        Order { to: self.cast[self.cast[to].officer].id.clone(), steps: vec![Step::new(task, at)] }
    }

    /// As it would be filled out by the staff of a post.
    pub(super) fn write_out(&self, by: CommandId, order: &Order) -> Result<(CommandId, Vec<Mission>), String> {
        let enemies =
            self.his::<Beliefs>(by).enemies.iter().filter(|enemy| enemy.men > 0.0).map(|enemy| enemy.at).collect();
        let writer = OrderWriter { setting: &self.game().setting, cast: &self.cast, now: self.now, enemies };
        let to = writer.post(&order.to)?;
        Ok((to, writer.missions(order, self.his::<Holder>(to).at)?))
    }

    pub(super) fn order(&mut self, officer: OfficerId, to: OfficerId, task: Task, at: Point) -> Done {
        let post = self.played(officer)?;
        // He writes to the post of the man whom he believes to hold it.
        let believed = |id: &&CommandId| {
            self.his::<Beliefs>(post).friend(**id).map_or(self.cast[**id].officer, |state| state.officer) == to
        };
        let under_him = || self.game().post(post).branch.iter().filter(|&&id| id != post);
        let holder = || under_him().find(|&&id| self.his::<Holder>(id).officer == to);
        let receiver = if to == officer { Some(&post) } else { under_him().find(believed).or_else(holder) };
        let &receiver = receiver.ok_or_else(|| format!("{} is not under {}", self.name(to), self.name(officer)))?;
        self.orders(officer, &[self.plain_order(receiver, task, at)])
    }

    pub(super) fn orders(&mut self, officer: OfficerId, orders: &[Order]) -> Done {
        let post = self.played(officer)?;
        self.check(post, orders)?;
        self.check_waits(post, self.standing_orders(post), orders)?;
        self.direct(post, Directive::Orders(orders.to_vec()))
    }

    pub(super) fn plan(&mut self, officer: OfficerId, orders: &[Order]) -> Done {
        let post = self.post(officer)?;
        if !self.game().kind().on_land() {
            return Err("only a battle or a campaign has plans".into());
        }
        self.check(post, orders)?;
        self.check_waits(post, BTreeMap::new(), orders)?;
        self.direct(post, Directive::Plan(orders.to_vec()))
    }

    pub(super) fn letter(&mut self, officer: OfficerId, to: CommandId, subject: Subject) -> Done {
        let (post, reader) = (self.played(officer)?, self.name(self.cast[to].officer));
        self.post_on_the_map(officer)?;
        match subject {
            _ if !self.game().kind().on_land() => Err("letters are written only in a battle or a campaign".into()),
            _ if subject.may_go(&self.cast, post, to) => self.direct(post, Directive::Write(to, subject)),
            Subject::Report => Err(format!("{reader} is not over {}", self.name(officer))),
            Subject::Leave => Err(format!("{reader} is not {}'s own superior", self.name(officer))),
            _ if self.cast[to].side != self.cast[post].side => Err(format!("{reader} is on the other side")),
            _ => Err(format!("{reader} takes orders from {}", self.name(officer))),
        }
    }

    pub(super) fn signal(&mut self, officer: OfficerId) -> Done {
        let post = self.post(officer)?;
        let (desk, own) = (self.his::<Desk>(post), self.his::<Duty>(post).agenda.iter().filter(|agenda| agenda.own));
        let mut steps = desk.given.iter().flat_map(|given| &given.steps).chain(own.flat_map(|agenda| &agenda.steps));
        if desk.directives.is_empty() && !steps.any(|step| step.cue == Some(Cue::Signal)) {
            return Err(format!("nobody waits for {}'s signal", self.name(officer)));
        }
        self.direct(post, Directive::Signal)
    }

    fn check(&self, post: CommandId, orders: &[Order]) -> Done {
        let (name, mut ordered) = (|id: CommandId| self.name(self.cast[id].officer), Vec::new());
        for order in orders {
            let (to, _) = self.write_out(post, order)?;
            let on_land = self.game().kind().on_land();
            let fault = match () {
                _ if !self.game().post(post).branch.contains(&to) => format!("is not under {}", name(post)),
                _ if !on_land && to != post && self.cast[to].superior != Some(post) => {
                    format!("is not directly under {}", name(post))
                }
                _ if self.game().post(to).garrison => "must stay with his fortress".into(),
                _ if ordered.contains(&to) => "has two orders at once; make them steps of one".into(),
                _ => {
                    ordered.push(to);
                    continue;
                }
            };
            return Err(format!("{} {fault}", name(to)));
        }
        if ordered.is_empty() { Err(format!("there is no order for anyone under {}", name(post))) } else { Ok(()) }
    }

    /// The drawn orders of a post's that are out or about to go. A step that has begun waits for nothing.
    fn standing_orders(&self, post: CommandId) -> BTreeMap<CommandId, Vec<Mission>> {
        let (desk, own) = (self.his::<Desk>(post), self.his::<Duty>(post).agenda.iter().filter(|agenda| agenda.own));
        let to_come = |steps: &[Mission], stage: Option<Stage>| {
            let begun =
                stage.map_or(0, |stage| usize::from(stage.step) + usize::from(stage.state != StepState::Waiting));
            steps
                .iter()
                .enumerate()
                .map(|(index, step)| Mission { cue: step.cue.filter(|_| index >= begun), ..*step })
                .collect()
        };
        let given = desk.given.iter().map(|given| (given.to, to_come(&given.steps, given.stage)));
        let unsent = desk.directives.iter().flat_map(|(directive, _)| match directive {
            Directive::Orders(orders) | Directive::Plan(orders) => &orders[..],
            _ => &[],
        });
        let own = own.map(|agenda| (post, to_come(&agenda.steps, Some(agenda.stage))));
        given.chain(own).chain(unsent.filter_map(|order| self.write_out(post, order).ok())).collect()
    }

    /// Refuses new orders that would close a circle, among themselves or with those that stand.
    fn check_waits(&self, post: CommandId, mut all: BTreeMap<CommandId, Vec<Mission>>, orders: &[Order]) -> Done {
        let new = orders.iter().map(|order| self.write_out(post, order)).collect::<Result<BTreeMap<_, _>, _>>()?;
        all.extend(new.clone());
        let awaited = |step: &Mission| match step.cue? {
            Cue::Attacks(other) | Cue::Carries(other) => Some(Awaited::AttackOf(other.index())),
            Cue::InPlace(other) => Some(Awaited::FirstStepOf(other.index())),
            Cue::GunsOpen => Some(Awaited::Guns),
            Cue::EnemyPasses(_) | Cue::Signal => None,
        };
        let waits = |(to, steps): (&CommandId, &Vec<Mission>)| Waits {
            to: to.index(),
            steps: steps.iter().map(|step| (step.task, awaited(step))).collect(),
        };
        let waits: Vec<_> = all.iter().map(waits).collect();
        let circle: Vec<_> = stuck(&waits).into_iter().map(|(order, _)| CommandId(waits[order].to as u32)).collect();
        match circle.iter().any(|to| new.contains_key(to)) {
            true => Err(circle_of(&Vec::from_iter(circle.iter().map(|&to| self.name(self.cast[to].officer))))),
            false => Ok(()),
        }
    }

    fn direct(&mut self, post: CommandId, directive: Directive) -> Done {
        let event = self.record_with(post);
        self.his_mut::<Desk>(post).directives.push((directive, event));
        self.his_mut::<Mind>(post).stirred = true;
        Ok(())
    }
}
