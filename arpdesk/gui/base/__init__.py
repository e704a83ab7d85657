"""What every screen is made with: forms, binding, the theme and icons."""
