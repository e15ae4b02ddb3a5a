"""Each language's date patterns, by name, as in `{{ day|date:"LONG_DATE" }}`."""
