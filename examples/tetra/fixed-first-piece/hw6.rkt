;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-abbr-reader.ss" "lang")((modname hw6) (read-case-sensitive #t) (teachpacks ((lib "image.rkt" "teachpack" "2htdp") (lib "universe.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "image.rkt" "teachpack" "2htdp") (lib "universe.rkt" "teachpack" "2htdp")) #f)))
;; An example submission written for playmark.
;; What is wrong: the first piece is always the same, and only later ones are random.

; A Brick is a (make-brick Integer Integer Color); y counts down from the top.
(define-struct brick (x y color))
; A Piece is a (make-piece Posn [List-of Brick]). A World is a Piece.
(define-struct piece (center bricks))

(define CELL 20)
(define COLS 10)
(define ROWS 20)
(define BOARD (empty-scene (* COLS CELL) (* ROWS CELL)))

; build : Integer Integer Color [List-of Integer] -> [List-of Brick]
; Makes a brick for each pair of offsets from (x, y)
(define (build x y color offs)
  (cond [(empty? offs) '()]
        [else (cons (make-brick (+ x (first offs)) (+ y (second offs)) color)
                    (build x y color (rest (rest offs))))]))

; shape : Integer Integer Color [List-of Integer] -> Piece
(define (shape x y color offs) (make-piece (make-posn x y) (build x y color offs)))

; Integer Integer -> Piece
(define (o-piece x y) (shape x y "green" (list 0 0 1 0 0 -1 1 -1)))
(define (i-piece x y) (shape x y "blue" (list -1 0 0 0 1 0 2 0)))
(define (l-piece x y) (shape x y "purple" (list -1 0 0 0 1 0 1 -1)))
(define (j-piece x y) (shape x y "cyan" (list -1 0 0 0 1 0 -1 -1)))
(define (t-piece x y) (shape x y "orange" (list -1 0 0 0 1 0 0 -1)))
(define (z-piece x y) (shape x y "pink" (list -1 -1 0 -1 0 0 1 0)))
(define (s-piece x y) (shape x y "red" (list -1 0 0 0 0 -1 1 -1)))

; new-piece : Natural -> Piece
; Piece number n, at the top in a random column
(define (new-piece n)
  (cond [(= n 0) (o-piece (random 9) 1)]
        [(= n 1) (i-piece (+ 1 (random 7)) 0)]
        [(= n 2) (l-piece (+ 1 (random 8)) 1)]
        [(= n 3) (j-piece (+ 1 (random 8)) 1)]
        [(= n 4) (t-piece (+ 1 (random 8)) 1)]
        [(= n 5) (z-piece (+ 1 (random 8)) 1)]
        [else (s-piece (+ 1 (random 8)) 1)]))

; shift-bricks : [List-of Brick] Integer Integer -> [List-of Brick]
(define (shift-bricks bs dx dy)
  (cond [(empty? bs) '()]
        [else (cons (make-brick (+ dx (brick-x (first bs))) (+ dy (brick-y (first bs)))
                                (brick-color (first bs)))
                    (shift-bricks (rest bs) dx dy))]))

; shift-piece : Piece Integer Integer -> Piece
(define (shift-piece p dx dy)
  (make-piece (make-posn (+ dx (posn-x (piece-center p))) (+ dy (posn-y (piece-center p))))
              (shift-bricks (piece-bricks p) dx dy)))
(check-expect (shift-piece (t-piece 4 4) 1 2) (t-piece 5 6))

; turn-bricks : Posn [List-of Brick] -> [List-of Brick]
(define (turn-bricks c bs)
  (cond [(empty? bs) '()]
        [else (cons (make-brick (- (+ (posn-x c) (posn-y c)) (brick-y (first bs)))
                                (+ (- (posn-y c) (posn-x c)) (brick-x (first bs)))
                                (brick-color (first bs)))
                    (turn-bricks c (rest bs)))]))

; turn : Piece -> Piece
(define (turn p) (make-piece (piece-center p) (turn-bricks (piece-center p) (piece-bricks p))))
(check-expect (turn (turn (turn (turn (l-piece 3 3))))) (l-piece 3 3))

; inside? : [List-of Brick] -> Boolean
(define (inside? bs)
  (or (empty? bs)
      (and (< -1 (brick-x (first bs)) COLS) (< (brick-y (first bs)) ROWS) (inside? (rest bs)))))

; attempt : Piece Piece -> Piece
(define (attempt new old) (if (inside? (piece-bricks new)) new old))

; handle-key : World KeyEvent -> World
(define (handle-key w k)
  (cond [(key=? k "left") (attempt (shift-piece w -1 0) w)]
        [(key=? k "right") (attempt (shift-piece w 1 0) w)]
        [(key=? k "a") (attempt (turn w) w)]
        [(key=? k "s") (attempt (turn (turn (turn w))) w)]
        [else w]))

; handle-tick : World -> World
(define (handle-tick w)
  (if (inside? (piece-bricks (shift-piece w 0 1))) (shift-piece w 0 1) (new-piece (random 7))))

; draw-bricks : [List-of Brick] -> Image
(define (draw-bricks bs)
  (cond [(empty? bs) BOARD]
        [else (place-image (frame (square CELL "solid" (brick-color (first bs))))
                           (* CELL (+ 0.5 (brick-x (first bs))))
                           (* CELL (+ 0.5 (brick-y (first bs))))
                           (draw-bricks (rest bs)))]))

; draw-world : World -> Image
(define (draw-world w) (draw-bricks (piece-bricks w)))

(define START (o-piece 4 1))

; main : Any -> World
(define (main _)
  (big-bang START
    [to-draw draw-world]
    [on-tick handle-tick 0.5]
    [on-key handle-key]))
