"""The pages that curators and league owners share. A `Shelf` says whose sets they show."""
