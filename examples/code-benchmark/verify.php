<?php
// Calls the function that the test is named after on each of its fixtures, and prints the verdict.

// Trouble up here is not a wrong answer: it ends the script with no verdict.
$test = getenv('HOODWINK_TEST');
$fixtures = json_decode(file_get_contents($argv[1]), true)[$test] ?? throw new Exception("no fixtures for $test");
require getenv('HOODWINK_CANDIDATE');
$function = Closure::fromCallable($test);

$faults = [];
foreach ($fixtures as ['arguments' => $arguments, 'result' => $result]) {
    try {
        $got = $function(...$arguments);
        if ($got !== $result) {
            $faults[] = json_encode($arguments) . ' gave ' . json_encode($got) . ', not ' . json_encode($result);
        }
    } catch (Throwable $error) {
        $faults[] = json_encode($arguments) . ' threw ' . $error->getMessage();
    }
}
echo json_encode(['passed' => !$faults, 'reason' => implode('; ', $faults)]), "\n";
