//! Providers' tracking, read into the right places and times.
