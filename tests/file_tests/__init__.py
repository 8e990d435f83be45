"""What run_file_tests.py does with each kind of test."""
