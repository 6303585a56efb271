test('statistics', executable('test-statistics', 'test_statistics.c', kwargs: unit_test), suite: 'unit')
test('shift', executable('test-shift', 'test_shift.c', kwargs: unit_test), suite: 'unit')
test('latency', executable('test-latency', 'test_latency.c', kwargs: unit_test), suite: 'unit')
