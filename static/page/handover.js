// A plain page hands over to the table's screen for the same job.
location.replace(document.documentElement.dataset.table ?? "");
