//! Which files a command may replace, and which sources it reads.
