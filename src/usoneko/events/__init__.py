"""Club nights: a roster, rounds of tables, and standings."""
