"""Reading random tables as GMs write and publish them."""
