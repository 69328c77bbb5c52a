//! Fast solving, hints, scrambles, all solutions and exploring, checked against naive searches.

mod custom;
mod explore;
mod fast;
mod grade;
mod hint;
mod naive;
mod offers;
mod scramble;
mod shorten;
mod solutions;
mod stages;
