"""What a solo player has beside single fights: fair matches, a ladder, a record and an oracle."""
