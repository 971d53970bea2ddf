const bool draft = false;
