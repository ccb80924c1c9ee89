use kerf2d_scene::Scene;

const DIE: &str = r#"{
  "steps": 60,
  "bodies": [
    {"name": "Würfel 🎲", "shapes": [{"size": [1, 2], "type": "box"}]}
  ]
}"#;

fn refusal(text: impl AsRef<[u8]>) -> String {
    Scene::from_json(text).unwrap_err().to_string()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_read_the_same_however_an_editor_saved_them() {
    let plain = Scene::from_json(DIE).unwrap();
    assert_eq!((plain.steps, &*plain.bodies[0].name), (60, "Würfel 🎲"));
    let marked = format!("\u{FEFF}{DIE}");
    for form in [
        DIE.replace('\n', "\r\n").into_bytes(),
        DIE.replace("60", "60.0").into_bytes(),
        DIE.replace("60", "6E1").into_bytes(),
        DIE.replace('ü', "\\u00fc").replace("size", "\\u0073ize").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.clone().into_bytes(),
    ] {
        assert_eq!(Scene::from_json(&form).as_ref(), Ok(&plain));
    }
}

#[test]
fn punctuation_in_a_name_and_space_anywhere_change_nothing() {
    for name in ["a, b: c", "]}", "[{", "\"", "\\", "\\\",", " "] {
        let text =
            format!(" {{ \"bodies\"\t:\r\n[ {{\"name\" : {name:?} , \"shapes\": [ ] }} , {{ }} ] }}\n");
        let scene = Scene::from_json(text).unwrap();
        assert_eq!(Vec::from_iter(scene.bodies.iter().map(|body| &body.name)), [name, ""]);
    }
}

#[test]
fn other_encodings_are_refused_with_advice() {
    let latin_1: Vec<u8> = DIE.chars().filter_map(|character| u8::try_from(character).ok()).collect();
    assert_eq!(refusal(latin_1), "line 4, column 16: the text is not UTF-8: save the file as UTF-8");
    assert!(refusal(utf16(DIE, u16::to_le_bytes)).contains("save the file as UTF-8"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert!(refusal(utf16("{\"steps\": 60}", bytes)).contains("UTF-16 without a byte-order mark"));
    }
    let utf_32: Vec<u8> =
        "\u{FEFF}{}".chars().flat_map(|character| u32::from(character).to_le_bytes()).collect();
    assert!(refusal(utf_32).contains("UTF-32"));
    let cut_off = &utf16("\u{FEFF}{\n}", u16::to_le_bytes)[..7];
    assert_eq!(refusal(cut_off), "line 2, column 1: the text is not UTF-16LE: save the file as UTF-8");
}

#[test]
fn a_fault_is_given_with_its_line_its_keys_and_its_body() {
    assert_eq!(
        refusal(DIE.replace("[1, 2]", "[1, true]")),
        "line 4, column 50: bodies[0] (\"Würfel 🎲\").shapes[0].size: expected a number, found true"
    );
}

#[test]
fn each_kind_of_slip_names_its_cause() {
    for (right, wrong, cause) in [
        ("\"steps\"", "\"stepz\"", "unknown key \"stepz\""),
        ("\"size\"", "\"sise\"", "\"size\" is missing from [\"sise\", \"type\"]"),
        ("\"type\"", "\"radius\": 1, \"type\"", "unknown key \"radius\""),
        ("\"box\"", "\"cube\"", "type: expected one of box, circle"),
        ("\"name\"", "\"kind\": \"fixed\", \"name\"", "kind: expected one of static"),
        ("60", "60, \"steps\": 70", "column 16: the key \"steps\" is given twice"),
        ("60", "60.5", "steps: expected a whole number"),
        ("60", "-1", "steps: expected a whole number"),
        ("60", "4294967296", "steps: expected a whole number"),
        ("60", "null", "found null"),
        ("60", "NaN", "line 2"),
        ("60", "60, \"novelty\": 1, \"version\": 2", "version: expected 1"),
        ("[1, 2]", "[1, 2, 3]", "size: expected two numbers, found 3"),
        ("[1, 2]", "[1, 1e39]", "size: expected a number from"),
        ("]\n}", "],\n}", "line 6"),
        ("]\n}", "", "ends too early"),
    ] {
        let message = refusal(DIE.replace(right, wrong));
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(" \n").contains("empty"));
}

#[test]
fn floods_are_refused() {
    assert!(
        refusal(format!("{{\"bodies\": [{}0]}}", "0,".repeat(1_000_000))).contains("1000000 items at most")
    );
    let keys: String = (0..1000).map(|key| format!("\"{key}\": 0,")).collect();
    assert!(refusal(format!("{{{keys} \"dt\": 1}}")).contains("100 keys at most"));
    let nested = format!("{{\"bodies\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert!(refusal(nested).contains("expected an object"));
}

#[test]
fn a_message_is_short_and_has_no_control_characters() {
    let message = refusal(DIE.replace("Würfel", &"\\u001b[2J".repeat(999)).replace("box", "cube"));
    assert!(message.len() < 500 && !message.contains('\u{1b}'), "{message}");
}

#[test]
fn every_cut_off_file_is_refused() {
    assert!((0..DIE.len()).all(|length| Scene::from_json(&DIE.as_bytes()[..length]).is_err()));
}

#[test]
fn habits_from_other_languages_are_named() {
    for (text, cause) in [
        ("{\"steps\": 1,\r\n}", "trailing comma"),
        ("{\"gravity\": [0, 1, ]}", "trailing comma"),
        ("{\n  // Würfel\n}", "comments"),
        ("{'steps': 1}", "straight double quotes"),
        ("{“steps”: 1}", "straight double quotes"),
        ("{\"dt\": NaN}", "finite"),
        ("{\"sleep\": False}", "at \"False\""),
        ("{\"a/\n}", "closing quote"),
        ("{steps: 1}", "at \"steps\""),
        ("{\"ü\":\u{A0}1}", "line 1, column 6: not valid JSON: expected value, at \"\\u{a0}1\""),
        ("{\"dt\": -Infinity}", "finite"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}
