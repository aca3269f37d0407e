;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname hw9) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
;; An example submission written for playmark.
;; What is wrong: a landing clears one row at most; keys push the piece into the pile;
;; and the game never ends.

(require 2htdp/image)
(require 2htdp/universe)

; Row 0 is the floor. The first brick of a piece is the one it turns about.
(define-struct brick (x y color))
(define-struct world (piece pile score))

(define SIDE 25)
; The classic seven, then two extras, of three bricks and of five
(define SHAPES
  '(("green" (0 0) (1 0) (0 1) (1 1)) ("blue" (1 0) (0 0) (2 0) (3 0))
    ("purple" (1 0) (0 0) (2 0) (2 1)) ("cyan" (1 0) (0 0) (2 0) (0 1))
    ("orange" (1 0) (0 0) (2 0) (1 1)) ("pink" (1 0) (2 0) (0 1) (1 1))
    ("red" (1 0) (0 0) (1 1) (2 1))
    ("brown" (0 0) (1 0) (0 1)) ("gold" (1 0) (0 0) (2 0) (0 1) (2 1))))

; deal : Natural -> [List-of Brick]
; Shape number n, just above the grid
(define (deal n)
  (local [(define s (list-ref SHAPES n))
          (define x (random (- 10 (apply max (map first (rest s))))))]
    (map (λ (c) (make-brick (+ x (first c)) (+ 20 (second c)) (first s))) (rest s))))

; debris : Natural [0,1] -> [List-of Brick]
; Fills each cell of the lowest rows with probability p
(define (debris rows p)
  (filter (λ (b) (< (random 1000) (* 1000 p)))
          (build-list (* 10 rows) (λ (i) (make-brick (remainder i 10) (quotient i 10) "gray")))))
(check-expect (debris 3 0) '())

; push : Integer Integer [List-of Brick] -> [List-of Brick]
(define (push dx dy bs)
  (map (λ (b) (make-brick (+ dx (brick-x b)) (+ dy (brick-y b)) (brick-color b))) bs))

; ccw : [List-of Brick] -> [List-of Brick]
(define (ccw bs)
  (local [(define x (brick-x (first bs))) (define y (brick-y (first bs)))]
    (map (λ (b) (make-brick (- (+ x y) (brick-y b)) (+ (- y x) (brick-x b)) (brick-color b))) bs)))

; taken? : Brick [List-of Brick] -> Boolean
(define (taken? b pile)
  (ormap (λ (o) (and (= (brick-x o) (brick-x b)) (= (brick-y o) (brick-y b)))) pile))

; fits? : [List-of Brick] [List-of Brick] -> Boolean
(define (fits? bs pile)
  (andmap (λ (b) (and (<= 0 (brick-x b) 9) (>= (brick-y b) 0) (not (taken? b pile)))) bs))

; full-rows : [List-of Brick] -> [List-of Natural]
(define (full-rows pile)
  (filter (λ (y) (= 10 (length (filter (λ (b) (= (brick-y b) y)) pile)))) (range 0 20 1)))

; sweep : [List-of Natural] [List-of Brick] -> [List-of Brick]
(define (sweep rows pile)
  (map (λ (b) (make-brick (brick-x b)
                          (- (brick-y b) (length (filter (λ (y) (< y (brick-y b))) rows)))
                          (brick-color b)))
       (filter (λ (b) (not (member? (brick-y b) rows))) pile)))
(check-expect (sweep '(0 1) (debris 3 1)) (debris 1 1))

; land : World -> World
(define (land w)
  (local [(define pile (append (world-piece w) (world-pile w)))
          (define all (full-rows pile))
          (define rows (if (empty? all) all (list (first all))))]
    (make-world (deal (random (length SHAPES))) (sweep rows pile)
                (+ (world-score w) (length (world-piece w)) (* 10 (sqr (length rows)))))))

; try : [List-of Brick] World -> World
(define (try bs w)
  (if (fits? bs '()) (make-world bs (world-pile w) (world-score w)) w))

; tick : World -> World
(define (tick w)
  (local [(define lower (push 0 -1 (world-piece w)))]
    (if (fits? lower (world-pile w)) (make-world lower (world-pile w) (world-score w)) (land w))))

; key : World KeyEvent -> World
(define (key w k)
  (cond [(key=? k "left") (try (push -1 0 (world-piece w)) w)]
        [(key=? k "right") (try (push 1 0 (world-piece w)) w)]
        [(key=? k "a") (try (ccw (world-piece w)) w)]
        [(key=? k "s") (try (ccw (ccw (ccw (world-piece w)))) w)]
        [else w]))

; over? : World -> Boolean
(define (over? w) (ormap (λ (b) (>= (brick-y b) 20)) (world-pile w)))

; show : World -> Image
(define (show w)
  (beside/align
   "top"
   (foldr (λ (b img) (place-image (frame (square SIDE "solid" (brick-color b)))
                                  (* SIDE (+ (brick-x b) 0.5)) (* SIDE (- 19.5 (brick-y b))) img))
          (empty-scene (* 10 SIDE) (* 20 SIDE))
          (append (world-piece w) (world-pile w)))
   (overlay (text (format "Score: ~a" (world-score w)) 18 "black") (empty-scene 150 (* 20 SIDE)))))

; main : Natural [0,1] -> Natural
; Plays over some rows of debris, and returns the score
(define (main rows p)
  (world-score (big-bang (make-world (deal (random (length SHAPES))) (debris rows p) 0)
                 [on-tick tick 0.25] [on-key key] [to-draw show])))
