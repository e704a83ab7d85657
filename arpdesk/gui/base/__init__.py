"""What every screen is made with: forms, binding, menus, the session, the theme and icons."""
