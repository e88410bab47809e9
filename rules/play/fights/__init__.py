"""Fights: attacks, harm, quick foes and the order of turns."""
