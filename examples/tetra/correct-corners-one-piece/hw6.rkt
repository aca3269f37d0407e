#lang htdp/bsl+
;; An example submission written for playmark.
;; It is correct. Bricks are centred on the corners of cells. The one piece is a
;; constant, chosen when the file is run, and the game stops when it lands.

(require 2htdp/image)
(require 2htdp/universe)

(define-struct brick [x y color])
(define-struct piece [center bricks])

(define (bricks-at x offsets)
  (cond [(empty? offsets) '()]
        [else (cons (make-brick (+ x (first offsets)) (+ 19 (second offsets)) "black")
                    (bricks-at x (rest (rest offsets))))]))

(define SHAPES
  '((0 0 1 0 0 1 1 1) (-1 0 0 0 1 0 2 0) (-1 0 0 0 1 0 1 1) (-1 0 0 0 1 0 -1 1)
    (-1 0 0 0 1 0 0 1) (-1 1 0 1 0 0 1 0) (-1 0 0 0 0 1 1 1)))
(define COLUMN (+ 1 (random 7)))
(define OFFSETS (list-ref SHAPES (random 7)))
(define FIRST-PIECE (make-piece (make-posn COLUMN 19) (bricks-at COLUMN OFFSETS)))

(define (slide-all dx dy bs)
  (cond [(empty? bs) '()]
        [else (cons (make-brick (+ dx (brick-x (first bs))) (+ dy (brick-y (first bs))) "black")
                    (slide-all dx dy (rest bs)))]))
(define (slide dx dy p)
  (make-piece (make-posn (+ dx (posn-x (piece-center p))) (+ dy (posn-y (piece-center p))))
              (slide-all dx dy (piece-bricks p))))

(define (spin-all c bs)
  (cond [(empty? bs) '()]
        [else (cons (make-brick (+ (posn-x c) (- (posn-y c) (brick-y (first bs))))
                                (+ (posn-y c) (- (brick-x (first bs)) (posn-x c))) "black")
                    (spin-all c (rest bs)))]))
(define (spin p) (make-piece (piece-center p) (spin-all (piece-center p) (piece-bricks p))))

(define (between? bs) (or (empty? bs) (and (<= 0 (brick-x (first bs)) 9) (between? (rest bs)))))
(define (grounded? bs) (and (cons? bs) (or (<= (brick-y (first bs)) 0) (grounded? (rest bs)))))
(define (landed? p) (grounded? (piece-bricks p)))
(define (if-allowed new old) (if (between? (piece-bricks new)) new old))

(define (fall p) (slide 0 -1 p))
(define (steer p k)
  (cond [(key=? k "left") (if-allowed (slide -1 0 p) p)]
        [(key=? k "right") (if-allowed (slide 1 0 p) p)]
        [(key=? k "a") (if-allowed (spin p) p)]
        [(key=? k "s") (if-allowed (spin (spin (spin p))) p)]
        [else p]))

(define (draw-all bs)
  (cond [(empty? bs) (empty-scene 300 600 "lightblue")]
        [else (place-image (square 30 "outline" (brick-color (first bs)))
                           (* 30 (brick-x (first bs))) (- 600 (* 30 (brick-y (first bs))))
                           (draw-all (rest bs)))]))
(define (draw p) (draw-all (piece-bricks p)))

(define (main rate)
  (big-bang FIRST-PIECE [on-tick fall rate] [on-key steer] [to-draw draw] [stop-when landed?]))
