//! Moodle's teams, scales and workflows. In each sheet here, `{N}` is a cell that is blank and becomes N.

use crate::downloads;
use crate::gradebook::{UTF_8, assert_filled};
use crate::marks::{HEAD, grade, mark, remark};
use crate::support::TestDir;
use crate::teams::marks;

const LAST: &str = "Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)";

/// The first folder earns 2, and the second 1.
fn marked(first: &str, second: &str, keys: &str) -> TestDir {
    let dir = downloads::dir();
    dir.write("suite/suite.yaml", dir.read("suite/suite.yaml") + keys);
    dir.write(&format!("class/{first}_assignsubmission_file/main.sh"), "cat");
    grade(dir.write(&format!("class/{second}_assignsubmission_file/main.sh"), "echo one"), "")
        .exits(if keys.contains("deadline") { 1 } else { 0 });
    dir
}

fn anonymous_sheet() -> String {
    format!(
        "Identifier,Status,Group,Grade,{LAST}\nParticipant 11,Submitted,Blue: B,{{1}},2,Yes,2026-03-09 10:00,-\n\
         Participant 12,Submitted,Red,{{2}},2,Yes,2026-03-01 10:00,-\nParticipant 13,Submitted,Red,{{2}},2,Yes,2026-03-01 10:00,-\n"
    )
}

#[test]
fn a_teams_mark_goes_to_its_members_and_not_to_the_participant_with_its_number() {
    let dir = marked("Red_11", "Blue B_12", "");
    assert_filled(&dir, &anonymous_sheet(), UTF_8, "").exits(0).says("with 3 marks");
    let polish = "Identyfikator,Imię i nazwisko,Stan,Grupa,Ocena,Maks,Zmiana,Ostatnio (praca),Ostatnio (ocena)\n\
                  Uczestnik 11,Aa One,Tak,Blue B,{1},2,Tak,-,-\nUczestnik 12,Bb Two,Tak,Red,{2},2,Tak,-,-\n";
    assert_filled(&dir, polish, UTF_8, "").exits(0);
    for unplaced in [
        format!("Identifier,Status,Grade,{LAST}\nParticipant 11,Submitted,,2,Yes,-,-\n"),
        format!("Identifier,Full name,Group,Grade,{LAST}\nParticipant 12,Jo Blue,Green,,2,Yes,-,-\n"),
    ] {
        assert_filled(&dir, &unplaced, UTF_8, "").exits(1).says("its mark was not entered");
    }
}

#[test]
fn other_sheets_do_not_mix_up_a_team_and_a_participant() {
    let dir = marked(
        "Red_11",
        "Blue B_12",
        "late: {deadline: '2026-03-02 10:00 UTC', zone: UTC, zero_after: 1h}\n",
    );
    dir.write("times.csv", anonymous_sheet().replace(['{', '}'], ""));
    remark(&dir, "--handed-in times.csv").exits(0);
    assert_eq!([mark(&dir, "11"), mark(&dir, "12")], [Some(2.0), Some(0.0)]);
    let flags = "--handed-in times.csv --gradebook times.csv --adjust adjust.csv";
    dir.write("adjust.csv", format!("{HEAD}11,total,add,-1,Appeal\n"));
    remark(&dir, flags).exits(2).says("write the team's name");
    remark(dir.write("adjust.csv", format!("{HEAD}13,total,add,-1,Appeal\n")), flags).exits(0);
    assert_eq!(marks(&dir), "11=0 12=2 13=1");
    remark(dir.write("adjust.csv", format!("{HEAD}Participant 12,total,add,-1,Appeal\n")), flags).exits(0);
    assert_eq!(marks(&dir), "11=0 12=1 13=2");
    dir.write("adjust.csv", format!("{HEAD}Red,total,add,-1,Appeal\n"));
    remark(&dir, flags).exits(0);
    assert_eq!(mark(&dir, "11"), Some(1.0));
}

#[test]
fn a_person_is_found_in_a_worksheet_that_lists_groups() {
    let sheet = format!(
        "Identifier,Full name,Group,Grade,{LAST}\nParticipant 11,Aa One,Red,{{2}},2,Yes,-,-\n\
         Participant 12,Bb Two,Red,{{1}},2,Yes,-,-\n"
    );
    assert_filled(&marked("Aa One_11", "Red-Bb Two_12", ""), &sheet, UTF_8, "").exits(0);
}

#[test]
fn a_workflow_column_does_not_hide_the_maximum_and_a_scale_is_refused() {
    let dir = marked("Aa One_11", "Bb Two_12", "");
    let sheet = "Identifiant,Nom complet,Statut,Note,Note maximale,Flux,Modifiable,Modification (travail),Modification (note)\n\
        Participant11,Aa One,remis,{25},\"25,00\",attente,Oui,-,-\nParticipant12,Bb Two,remis,{\"12,5\"},\"25,00\",attente,Oui,-,-\n";
    for flags in ["", "--column Note"] {
        assert_filled(&dir, sheet, UTF_8, flags).exits(0);
    }
    let scaled = "Identifiant,Nom complet,Note,Échelle,Modifiable,Modification (travail),Modification (note)\n\
                  Participant11,Aa One,,\"Non\nOui\",Oui,-,-\n";
    remark(dir.write("sheet.csv", scaled), "--gradebook sheet.csv").exits(2).says("graded on a scale");
}
